; Weapons, robbery, killing and revenge.

(define (domain combat)
  (:include possessions)

  (:types weapon - item)

  (:predicates
    (dead ?who - character)
    (armed ?who - character)
    (violent ?who - character)           ; is willing to rob and kill
    (loves ?who ?other - character)      ; protects and avenges them
    (hates ?who ?other - character)      ; wants them dead, and is willing to see to it
    (killed ?killer ?victim - character))

  (:derived (armed ?who - character) (exists (?weapon - weapon) (has ?who ?weapon)))
  (:derived (helpless ?who - character) (dead ?who))

  (:action rob
    :parameters   (?who - character ?item - item ?victim - character ?here - place)
    :agents       (?who)
    :precondition (and (violent ?who) (armed ?who) (not (armed ?victim)) (has ?victim ?item)
                       (at ?who ?here) (at ?victim ?here) (not (helpless ?who)))
    :effect       (and (not (has ?victim ?item)) (has ?who ?item) (offending ?who)))

  ; Whoever strikes first wins.
  (:action kill
    :parameters   (?who ?victim - character ?here - place)
    :agents       (?who)
    :precondition (and (or (violent ?who) (hates ?who ?victim)) (not (loves ?who ?victim)) (armed ?who)
                       (at ?who ?here) (at ?victim ?here) (not (= ?who ?victim))
                       (not (helpless ?who)) (not (dead ?victim)))
    :effect       (and (dead ?victim) (killed ?who ?victim) (offending ?who)))

  ; This is no crime, and is how a peaceful character protects someone.
  (:action disarm
    :parameters   (?who ?other - character ?weapon - weapon ?here - place)
    :agents       (?who)
    :precondition (and (armed ?who) (violent ?other) (has ?other ?weapon)
                       (at ?who ?here) (at ?other ?here) (not (= ?who ?other)) (not (helpless ?who)))
    :effect       (and (not (has ?other ?weapon)) (has ?who ?weapon)))

  ; The dead drop what they carry, which is a reason to kill them.
  (:axiom dropping-dead
    :vars    (?who - character ?item - item ?here - place)
    :context (and (dead ?who) (has ?who ?item) (at ?who ?here))
    :implies (and (not (has ?who ?item)) (at ?item ?here)))

  (:axiom owning-nothing
    :vars    (?who - character ?item - item)
    :context (and (dead ?who) (owns ?who ?item))
    :implies (not (owns ?who ?item)))

  (:axiom will-to-live
    :vars    (?who - character)
    :context (not (dead ?who))
    :implies (intends ?who (not (dead ?who))))

  (:axiom love
    :vars    (?who ?other - character)
    :context (loves ?who ?other)
    :implies (intends ?who (not (dead ?other))))

  (:axiom grief
    :vars    (?who ?killer ?victim - character)
    :context (and (loves ?who ?victim) (killed ?killer ?victim) (not (= ?who ?killer)))
    :implies (hates ?who ?killer))

  (:axiom hatred
    :vars    (?who ?other - character)
    :context (hates ?who ?other)
    :implies (intends ?who (dead ?other))))
