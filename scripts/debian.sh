# shellcheck shell=bash
# For the scripts that fetch from Debian's archive by other means than installing.

# Prints the address and the release of the archive that this machine's apt uses.
debian_archive() {
  # shellcheck disable=SC2016  # apt expands these
  apt-get indextargets --format '$(REPO_URI) $(CODENAME)' 'Identifier: Packages' 'Label: Debian' |
    grep -m1 -E ' [a-z]+$' || { echo "This needs Debian, after apt-get update." >&2 && return 1; }
}

# require_packages PACKAGE...
require_packages() {
  dpkg --status "$@" >/dev/null 2>&1 || { echo "First run: sudo apt-get install $*" >&2 && return 1; }
}
