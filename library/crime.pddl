; Guards, who arrest those whom they see commit a crime.

(define (domain crime)
  (:include possessions)

  (:predicates
    (guard ?who - character)   ; wants the wanted in jail
    (wanted ?who - character)  ; a guard has seen their crime, or heard of it
    (jailed ?who - character))

  (:derived (helpless ?who - character) (jailed ?who))

  (:action snatch
    :parameters   (?who - character ?item - item ?victim - character ?here - place)
    :agents       (?who)
    :precondition (and (dishonest ?who) (has ?victim ?item) (not (owns ?who ?item))
                       (at ?who ?here) (at ?victim ?here) (not (= ?who ?victim)) (not (helpless ?who)))
    :effect       (and (not (has ?victim ?item)) (has ?who ?item) (offending ?who)))

  (:action arrest
    :parameters   (?who ?culprit - character ?here - place)
    :agents       (?who)
    :precondition (and (guard ?who) (wanted ?culprit) (not (jailed ?culprit))
                       (at ?who ?here) (at ?culprit ?here) (not (= ?who ?culprit)) (not (helpless ?who)))
    :effect       (jailed ?culprit))

  (:axiom caught-in-the-act
    :vars    (?guard ?culprit - character)
    :context (and (guard ?guard) (saw-crime ?guard ?culprit))
    :implies (wanted ?culprit))

  (:axiom duty
    :vars    (?guard ?culprit - character)
    :context (and (guard ?guard) (wanted ?culprit) (not (= ?guard ?culprit)))
    :implies (intends ?guard (jailed ?culprit)))

  (:axiom fear-of-jail
    :vars    (?who - character)
    :context (not (jailed ?who))
    :implies (intends ?who (not (jailed ?who)))))
