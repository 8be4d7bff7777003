; An honest character who sees a crime goes to tell a guard, unless the culprit frightens them first.

(define (domain witnesses)
  (:include crime)

  (:predicates
    (timid ?who - character)                     ; gives in to a threat
    (silenced ?witness ?culprit - character))

  (:action accuse
    :parameters   (?who ?culprit ?guard - character ?here - place)
    :agents       (?who)
    :precondition (and (saw-crime ?who ?culprit) (not (silenced ?who ?culprit)) (not (wanted ?culprit))
                       (guard ?guard) (at ?who ?here) (at ?guard ?here) (not (= ?guard ?culprit))
                       (not (helpless ?who)) (not (helpless ?guard)))
    :effect       (wanted ?culprit))

  ; It works before the crime, too.
  (:action threaten
    :parameters   (?who ?witness - character ?here - place)
    :agents       (?who)
    :precondition (and (timid ?witness) (not (silenced ?witness ?who))
                       (at ?who ?here) (at ?witness ?here) (not (= ?who ?witness))
                       (not (helpless ?who)) (not (helpless ?witness)))
    :effect       (and (silenced ?witness ?who) (not (intends ?witness (wanted ?who)))))

  (:axiom outrage
    :vars    (?witness ?culprit - character)
    :context (and (saw-crime ?witness ?culprit) (not (dishonest ?witness)) (not (guard ?witness))
                  (not (silenced ?witness ?culprit)))
    :implies (intends ?witness (wanted ?culprit)))

  (:axiom covering-up
    :vars    (?witness ?culprit - character)
    :context (and (saw-crime ?witness ?culprit) (timid ?witness) (not (dishonest ?witness)))
    :implies (intends ?culprit (silenced ?witness ?culprit))))
