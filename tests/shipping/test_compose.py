"""Has docker-compose read the compose files, and holds the result against the real server. No engine runs."""

import json
import os
import re
import subprocess

from shipped import ShippedTest

from harness import PATIENCE_S, ROOT, Server, kinds, run_agley

COMPOSE = os.environ.get("AGLEY_TEST_COMPOSE", ROOT / ".tools" / "bin" / "docker-compose")
DOCKER = ROOT / "docker"
TOKENS = {"AGLEY_TOKEN": "token-for-the-players", "AGLEY_DESIGNER_TOKEN": "token-for-the-designer"}
REQUIRED = {
    "compose.yaml": TOKENS,
    "compose.replicas.yaml": {**TOKENS, "POSTGRES_PASSWORD": "p@ss/word", "TLS": "/etc/agley/tls"},
}


def configure(file, variables):
    command = [COMPOSE, "--file", DOCKER / file, "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(command, env=variables, capture_output=True, text=True, timeout=PATIENCE_S)


class ComposeTest(ShippedTest):
    def services(self, file):
        result = configure(file, REQUIRED[file])
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return json.loads(result.stdout)["services"]

    def test_no_secret_has_a_default(self):
        for file, variables in REQUIRED.items():
            for name in variables:
                with self.subTest(file=file, name=name):
                    result = configure(file, {**variables, name: ""})
                    self.assertNotEqual(result.returncode, 0)
                    self.assertIn(name, result.stderr)

    def test_the_server_takes_each_files_settings_and_asks_for_a_token(self):
        for file in REQUIRED:
            agley = self.services(file)["agley"]
            worlds = next(volume["source"] for volume in agley["volumes"] if volume["target"] == "/worlds")
            self.assertEqual(worlds, str(ROOT / "domains"))
            self.assertEqual(agley["build"]["context"], str(ROOT))
            with Server(
                "--worlds", f"{worlds}/goblin", "--store", ":memory:", variables=agley["environment"]
            ) as server:
                client = server.tcp()
                self.assertEqual(kinds(client.ask({"type": "worlds"})), ["unauthorized"])
                self.assertEqual(client.ask({"type": "hello", "token": TOKENS["AGLEY_TOKEN"]})[0]["role"], "player")

    def test_replicas_are_reached_only_through_nginx(self):
        services = self.services("compose.replicas.yaml")
        self.assertEqual([name for name, service in services.items() if service.get("ports")], ["nginx"])
        self.assertEqual(services["agley"]["deploy"]["replicas"], 2)
        self.assertEqual(services["agley"]["environment"]["PGPASSWORD"], "p@ss/word")
        self.assertEqual(services["postgres"]["environment"]["POSTGRES_PASSWORD"], "p@ss/word")

        nginx = (DOCKER / "nginx.conf").read_text()
        published = {str(port["target"]) for port in services["nginx"]["ports"]}
        self.assertEqual(set(re.findall(r"^ *listen (\d+)", nginx, re.MULTILINE)), published)

    def test_every_variable_in_the_docker_folder_is_a_setting(self):
        files = [DOCKER / "Dockerfile", DOCKER / "healthcheck.sh", *DOCKER.glob("*.yaml")]
        used = {name for file in files for name in re.findall(r"\bAGLEY_[A-Z_]+", file.read_text())}
        self.assertIn("AGLEY_STORE", used)
        self.assertEqual(used - set(re.findall(r"AGLEY_[A-Z_]+", run_agley("serve", "--help").stdout)), set())
