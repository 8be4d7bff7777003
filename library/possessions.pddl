; Things to carry, give and steal. Whoever has an item need not be its owner.

(define (domain possessions)
  (:include movement)

  (:types item - thing)

  (:predicates
    (has ?who - character ?item - item)          ; an item that someone has is at no place
    (owns ?who - character ?item - item)         ; wants it back once someone else has it
    (dishonest ?who - character)                 ; is willing to steal
    (offending ?who - character)                 ; an effect that makes its action a crime
    (saw-crime ?witness ?culprit - character))

  ; Picks up what nobody else owns.
  (:action take
    :parameters   (?who - character ?item - item ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?item ?here) (not (helpless ?who))
                       (or (owns ?who ?item) (not (exists (?owner - character) (owns ?owner ?item)))))
    :effect       (and (not (at ?item ?here)) (has ?who ?item)))

  ; Picks up what someone else owns, which is a crime.
  (:action steal
    :parameters   (?who - character ?item - item ?owner - character ?here - place)
    :agents       (?who)
    :precondition (and (dishonest ?who) (at ?who ?here) (at ?item ?here) (not (helpless ?who))
                       (owns ?owner ?item) (not (= ?owner ?who)))
    :effect       (and (not (at ?item ?here)) (has ?who ?item) (offending ?who)))

  (:action drop
    :parameters   (?who - character ?item - item ?here - place)
    :agents       (?who)
    :precondition (and (has ?who ?item) (at ?who ?here) (not (helpless ?who)))
    :effect       (and (not (has ?who ?item)) (at ?item ?here)))

  ; An owner who gives a thing away does not want it back.
  (:action give
    :parameters   (?who - character ?item - item ?receiver - character ?here - place)
    :agents       (?who)
    :precondition (and (has ?who ?item) (at ?who ?here) (at ?receiver ?here) (not (= ?who ?receiver))
                       (not (helpless ?who)) (not (helpless ?receiver)))
    :effect       (and (not (has ?who ?item)) (has ?receiver ?item)
                       (when (owns ?who ?item)
                         (and (not (owns ?who ?item)) (owns ?receiver ?item)
                              (not (intends ?who (has ?who ?item)))))))

  ; An owner takes it back, which is no crime.
  (:action reclaim
    :parameters   (?who - character ?item - item ?holder - character ?here - place)
    :agents       (?who)
    :precondition (and (owns ?who ?item) (has ?holder ?item) (not (= ?who ?holder))
                       (at ?who ?here) (at ?holder ?here) (not (helpless ?who)))
    :effect       (and (not (has ?holder ?item)) (has ?who ?item)))

  (:axiom wanting-it-back
    :vars    (?owner ?holder - character ?item - item)
    :context (and (owns ?owner ?item) (has ?holder ?item) (not (= ?owner ?holder)))
    :implies (intends ?owner (has ?owner ?item)))

  ; Axioms fire in order, so everyone who is there has seen a crime before the next one ends it.
  (:axiom seeing-a-crime
    :vars    (?witness ?culprit - character ?here - place)
    :context (and (offending ?culprit) (at ?culprit ?here) (at ?witness ?here) (not (= ?witness ?culprit))
                  (not (helpless ?witness)))
    :implies (saw-crime ?witness ?culprit))

  (:axiom ending-a-crime
    :vars    (?culprit - character)
    :context (offending ?culprit)
    :implies (not (offending ?culprit))))
