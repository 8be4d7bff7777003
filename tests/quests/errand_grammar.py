"""Doran and Parberry's grammar of quests, as a generator and an exact recogniser. A word in capitals is an errand."""

STRATEGIES = {
    "knowledge": "GET GOTO give; SPY; GOTO listen GOTO report; GET GOTO use GOTO give",
    "comfort": "GET GOTO give; GOTO damage GOTO report",
    "reputation": "GET GOTO give; GOTO KILL GOTO report; GOTO GOTO report",
    "serenity": "GOTO damage; GET GOTO use GOTO give; GET GOTO use capture GOTO give; GOTO listen GOTO report; "
    "GOTO take GOTO give; GET GOTO give; GOTO damage escort GOTO report",
    "protection": "GOTO damage GOTO report; GET GOTO use; GOTO repair; GET GOTO use; GOTO damage; GOTO repair; "
    "GOTO defend",
    "conquest": "GOTO damage; GOTO STEAL GOTO give",
    "wealth": "GOTO GET; GOTO STEAL; repair",
    "ability": "repair use; GET use; use; damage; use; GET use; GET experiment",
    "equipment": "repair; GET GOTO give; STEAL; GOTO exchange",
}
# The first choice of each is the shortest way out.
ERRANDS = {
    "GOTO": "; explore; LEARN goto",
    "LEARN": "; GOTO SUBQUEST listen; GOTO GET read; GET SUBQUEST give listen",
    "GET": "; STEAL; GOTO gather; GOTO GET GOTO SUBQUEST exchange",
    "STEAL": "GOTO stealth take; GOTO KILL take",
    "SPY": "GOTO spy GOTO report",
    "KILL": "GOTO kill",
    "SUBQUEST": "GOTO; GOTO QUEST goto",
    "QUEST": "; ".join(STRATEGIES.values()),
}
RULES = {head: [choice.split() for choice in body.split(";")] for head, body in {**STRATEGIES, **ERRANDS}.items()}


def generate(symbol, dice, depth):
    """Verbs for a motivation or an errand, with errands nested at most so deep."""
    if symbol not in RULES:
        return [symbol]
    choice = RULES[symbol][int(dice.random() * len(RULES[symbol])) if depth > 0 else 0]
    return [verb for part in choice for verb in generate(part, dice, depth - 1)]


def could_produce(motivation, verbs):
    ends = {(head, start): set() for head in RULES for start in range(len(verbs) + 1)}

    def after(symbol, start):
        if symbol in RULES:
            return ends[symbol, start]
        return {start + 1} if start < len(verbs) and verbs[start] == symbol else set()

    def grow(head, start):
        before = len(ends[head, start])
        for choice in RULES[head]:
            places = {start}
            for part in choice:
                places = {end for place in places for end in after(part, place)}
            ends[head, start] |= places
        return len(ends[head, start]) > before

    for start in reversed(range(len(verbs) + 1)):
        while sum(grow(head, start) for head in RULES):
            pass
    return len(verbs) in ends.get((motivation, 0), ())
