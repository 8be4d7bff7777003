; The rules: what there is, and what can be done.

(define (domain pie)
  ; Walking, carrying, stealing, guards and those who tell on you. "agley library" shows these rules, and others.
  (:include movement possessions crime witnesses)

  (:types food - item)

  (:predicates
    (cunning ?who - character)
    (greedy ?who - character)
    (asleep ?who - character)
    (eaten ?food - food))

  ; No action of the library's is open to the helpless, and they see no crime.
  (:derived (helpless ?who - character) (asleep ?who))

  ; An action can run when its precondition holds. Its agents must each have a reason for it, apart from the player.
  (:action eat
    :parameters   (?who - character ?food - food)
    :agents       (?who)
    :precondition (and (has ?who ?food) (at ?who den) (not (helpless ?who)))
    :effect       (and (not (has ?who ?food)) (eaten ?food)))

  (:action feed
    :parameters   (?who - character ?food - food ?other - character ?here - place)
    :agents       (?who)
    :precondition (and (cunning ?who) (has ?who ?food) (greedy ?other) (at ?who ?here) (at ?other ?here)
                       (not (helpless ?who)) (not (helpless ?other)))
    :effect       (and (not (has ?who ?food)) (asleep ?other))))
