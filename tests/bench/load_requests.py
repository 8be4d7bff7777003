"""Seeded `story` requests in the goblin's world, no two alike.

Each starts from a game in progress: people have moved or died, and things have changed hands. Its plan makes up to
three side trips, gets the tonic and goes home. This file knows just enough rules to walk, take, buy, give and attack;
the map and the cast come from `describe`, and the server checks every plan.
"""

import json
import random
from collections import defaultdict
from functools import cache

PLAYER, HOME, PRIZE = "goblin", "tower", "tonic"
ONE_SEARCH = {"variety": False, "fair": False, "suspense": False}  # with these, a request would make several


def pick(chance, choices):
    """Only `random()` is promised to give the same numbers in every release of Python."""
    return choices[int(chance.random() * len(choices))]


class World:
    def __init__(self, description):
        self.facts = defaultdict(list)
        for fact in sorted(description["facts"]):
            name, *arguments = fact.strip("()").split()
            self.facts[name].append(arguments)
        self.types = {each["name"]: each["type"] for each in description["objects"]}
        self.longest_plan = description["max_plan_steps"]
        self.at = dict(self.facts["at"])
        self.holders = {item: who for who, item in self.facts["has"]}
        self.owners = {item: who for who, item in self.facts["owns"]}
        self.others = [who for (who,) in self.facts["alive"] if who != PLAYER]
        self.items = [thing for thing in self.at if thing != PLAYER and thing not in self.others]
        self.dark = {place for (place,) in self.facts["dark"]}
        self.ranges, self.paths, self.prices = (self.grouped(name) for name in ("roams", "path", "accepts"))

    def grouped(self, predicate):
        groups = defaultdict(list)
        for first, second in self.facts[predicate]:
            groups[first].append(second)
        return dict(groups)

    @cache
    def route(self, start, end, has_light):
        """The places after `start` on a shortest way, or None."""
        routes = [[start]]
        for route in routes:
            if route[-1] == end:
                return route[1:]
            reached = {each[-1] for each in routes}
            onward = [place for place in self.paths[route[-1]] if has_light or place not in self.dark]
            routes += [[*route, place] for place in onward if place not in reached]
        return None


class Errand:
    def __init__(self, world, chance):
        self.world, self.chance = world, chance
        self.at, self.holders, self.owners = dict(world.at), dict(world.holders), dict(world.owners)
        self.alive = list(world.others)
        self.add, self.remove, self.plan = [], [], []

    def happens(self, probability):
        return self.chance.random() < probability

    def carried(self, who=PLAYER):
        return [item for item, holder in self.holders.items() if holder == who]

    def carries(self, kind, who=PLAYER):
        return any(self.world.types[item] == kind for item in self.carried(who))

    def here(self, things):
        return [thing for thing in things if self.at.get(thing) == self.at[PLAYER]]

    def hand(self, item, who):
        self.at.pop(item, None)
        self.holders[item] = who

    def kill(self, who):
        self.alive.remove(who)
        for item in self.carried(who):
            self.at[item] = self.at[who]
            del self.holders[item]

    def vary_the_start(self):
        world = self.world
        for who, places in world.ranges.items():
            if self.happens(0.5):
                self.at[who] = pick(self.chance, places)
        for item in world.items:
            if self.happens(0.08):
                self.hand(item, PLAYER)
        for who in world.others:
            if self.happens(0.06):
                self.kill(who)
                self.remove.append(f"(alive {who})")
        self.remove += [f"(hungry {who})" for (who,) in world.facts["hungry"] if self.happens(0.2)]
        for old, new, form in (world.at, self.at, "(at {0} {1})"), (world.holders, self.holders, "(has {1} {0})"):
            self.remove += [form.format(*pair) for pair in old.items() if pair not in new.items()]
            self.add += [form.format(*pair) for pair in new.items() if pair not in old.items()]

    def step(self, action, *arguments):
        self.plan.append(f"({action} {PLAYER} {' '.join(arguments)})")

    def walk_to(self, end):
        route = self.world.route(self.at[PLAYER], end, self.carries("light"))
        for place in route or []:
            self.step("walk", self.at[PLAYER], place)
            self.at[PLAYER] = place
        return route is not None

    def get(self, item):
        place, seller = self.at[item], self.owners.get(item)
        prices = self.world.prices.get(seller, []) if seller in self.here(self.alive) else []
        payments = [each for each in self.carried() if each in prices]
        if payments and self.happens(0.7):
            payment = pick(self.chance, payments)
            self.step("buy", item, seller, payment, place)
            self.hand(payment, seller)
            del self.owners[item]
        else:
            self.step("take", item, place)
        self.hand(item, PLAYER)

    def make_a_side_trip(self):
        self.walk_to(pick(self.chance, list(self.world.paths)))
        if (items := self.here(self.world.items)) and self.happens(0.7):
            self.get(pick(self.chance, items))
        if not (company := self.here(self.alive)):
            return
        other, gifts = pick(self.chance, company), [item for item in self.carried() if item != PRIZE]
        if self.happens(0.2) and (self.carries("weapon") or not self.carries("weapon", other)):
            self.step("attack", other, self.at[PLAYER])
            self.kill(other)
        elif self.happens(0.2) and gifts and self.world.types[other] != "beast":
            gift = pick(self.chance, gifts)
            self.step("give", gift, other, self.at[PLAYER])
            self.hand(gift, other)

    def request(self):
        """None if this attempt came to no plan that the world allows."""
        self.vary_the_start()
        for _ in range(pick(self.chance, range(4))):
            self.make_a_side_trip()
        if PRIZE in self.at and self.walk_to(self.at[PRIZE]):
            self.get(PRIZE)
        if PRIZE not in self.carried() or not self.walk_to(HOME) or not 0 < len(self.plan) <= self.world.longest_plan:
            return None
        state = {"add": self.add, "remove": self.remove}
        return {"type": "story", "world": "goblin", "state": state, "plan": self.plan, "direction": ONE_SEARCH}


def story_requests(description, seed, quests):
    """Without end. Each is a line of JSON, in bytes."""
    world, chance, seen = World(description), random.Random(seed), set()
    while True:
        if request := Errand(world, chance).request():
            line = json.dumps({**request, "quests": quests}, separators=(",", ":")).encode() + b"\n"
            if hash(line) not in seen:
                seen.add(hash(line))
                yield line
