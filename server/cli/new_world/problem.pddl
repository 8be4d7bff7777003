; The map, the cast, and how things stand at the start.

(define (problem morning)
  (:domain pie)

  (:objects
    den lane yard garden kitchen orchard brook - place
    fox farmer crow hound weasel - character
    pie sausage egg cheese - food)

  (:init
    (path den lane) (path lane den)
    (path lane yard) (path yard lane)
    (path yard garden) (path garden yard)
    (path garden kitchen) (path kitchen garden)
    (path garden orchard) (path orchard garden)
    (path orchard brook) (path brook orchard)
    (path brook den) (path den brook)

    (at pie garden) (owns farmer pie)
    (at egg orchard)

    (at fox den) (cunning fox) (dishonest fox) (has fox sausage)
    (at farmer kitchen) (stationed farmer)
    (at crow garden) (has crow cheese)
    (at hound yard) (guard hound) (greedy hound)

    ; A goal is a character's reason to act. The library gives the others theirs, once they see a crime.
    (at weasel lane) (stationed weasel) (dishonest weasel) (greedy weasel)
    (intends weasel (has weasel pie)))

  ; This goal is yours as the author, and is what stories try to bring about. The player's is in game.json.
  (:goal (jailed fox)))
