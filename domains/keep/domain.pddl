; A village's charter lies in the strongroom of a keep, and Christov the steward has the key.
; The quest for the key, Christov and his guard Jalek are from Booth, Thangarajah and Zambetta (2015).
;
; This file holds what can be done. guide.json holds the ways to do it that the game master chooses among.

(define (domain keep)
  (:requirements :adl :derived-predicates :domain-axioms :intentionality)

  (:types place item person - object
          adventurer local - person
          officer - local)

  (:predicates
    ; No action changes these.
    (wall ?from - place ?to - place)
    (drain ?from - place ?to - place)
    (within-walls ?place - place)
    (reasonable ?who - local)                 ; can be persuaded
    (venal ?who - local)                      ; can be bribed
    (timid ?who - local)                      ; can be threatened

    ; These change.
    (path ?from - place ?to - place)
    (alive ?who - person)
    (at ?who - person ?place - place)
    (has ?who - person ?item - item)
    (lies ?item - item ?place - place)
    (hidden ?item - item ?place - place)
    (won-over ?who - local)                   ; each has one favour to give: see the axioms
    (offended ?who - local)                   ; will no longer listen or take money
    (blessed ?who - adventurer)
    (jailed ?who - adventurer)
    (drain-found)
    (spare-key-known)
    (inside ?who - adventurer)
    (has-a-key ?who - adventurer)
    (guarded ?who - local))

  (:functions (gold ?who - adventurer) - (integer 0 9))

  (:derived (inside ?who - adventurer)
    (exists (?place - place) (and (within-walls ?place) (at ?who ?place))))

  (:derived (has-a-key ?who - adventurer)
    (or (has ?who iron-key) (has ?who spare-key)))

  ; While Jalek stands behind him, Christov can't be talked round, frightened, robbed or reached with a sword.
  (:derived (guarded ?who - local)
    (and (= ?who Christov) (alive Jalek) (at Jalek hall)))

  ;; Getting about

  (:action walk
    :parameters   (?who - adventurer ?from - place ?to - place)
    :agents       (?who)
    :precondition (and (not (jailed ?who)) (at ?who ?from) (path ?from ?to))
    :effect       (and (not (at ?who ?from)) (at ?who ?to)))

  (:action climb
    :parameters   (?who - adventurer ?from - place ?to - place)
    :agents       (?who)
    :precondition (and (not (jailed ?who)) (at ?who ?from) (wall ?from ?to) (has ?who rope))
    :effect       (and (not (at ?who ?from)) (at ?who ?to)))

  (:action crawl
    :parameters   (?who - adventurer ?from - place ?to - place)
    :agents       (?who)
    :precondition (and (not (jailed ?who)) (at ?who ?from) (drain ?from ?to) (drain-found))
    :effect       (and (not (at ?who ?from)) (at ?who ?to)))

  ;; Dealing with people

  (:action persuade
    :parameters   (?who - adventurer ?other - local ?here - place)
    :agents       (?who)
    :precondition (and (not (jailed ?who)) (at ?who ?here) (at ?other ?here) (alive ?other) (reasonable ?other)
                       (not (won-over ?other)) (not (offended ?other)) (not (guarded ?other)))
    :effect       (won-over ?other))

  (:action bribe
    :parameters   (?who - adventurer ?other - local ?here - place)
    :agents       (?who)
    :precondition (and (not (jailed ?who)) (at ?who ?here) (at ?other ?here) (alive ?other) (venal ?other)
                       (not (won-over ?other)) (not (offended ?other)) (>= (gold ?who) 1))
    :effect       (and (won-over ?other) (decrease (gold ?who) 1)))

  (:action threaten
    :parameters   (?who - adventurer ?other - local ?here - place)
    :agents       (?who)
    :precondition (and (not (jailed ?who)) (at ?who ?here) (at ?other ?here) (alive ?other) (timid ?other)
                       (not (won-over ?other)) (not (guarded ?other)) (has ?who sword))
    :effect       (and (won-over ?other) (offended ?other)))

  ; Those who see it want no more to do with the killer, and the captain wants him behind bars.
  (:action attack
    :parameters   (?who - adventurer ?other - local ?here - place)
    :agents       (?who)
    :precondition (and (not (jailed ?who)) (at ?who ?here) (at ?other ?here) (alive ?other)
                       (not (= ?other captain)) (not (guarded ?other)) (has ?who sword))
    :effect       (and (not (alive ?other))
                       (forall (?witness - local) (when (at ?witness ?here) (offended ?witness)))
                       (when (at captain ?here) (intends captain (jailed ?who)))))

  (:action steal
    :parameters   (?who - adventurer ?item - item ?other - local ?here - place)
    :agents       (?who)
    :precondition (and (not (jailed ?who)) (at ?who ?here) (at ?other ?here) (has ?other ?item)
                       (not (guarded ?other)))
    :effect       (and (not (has ?other ?item)) (has ?who ?item)))

  (:action pray
    :parameters   (?who - adventurer)
    :agents       (?who)
    :precondition (and (not (jailed ?who)) (at ?who chapel) (not (blessed ?who)))
    :effect       (blessed ?who))

  ;; Dealing with things

  (:action take
    :parameters   (?who - adventurer ?item - item ?here - place)
    :agents       (?who)
    :precondition (and (not (jailed ?who)) (at ?who ?here) (lies ?item ?here))
    :effect       (and (not (lies ?item ?here)) (has ?who ?item)))

  (:action search
    :parameters   (?who - adventurer ?item - item ?here - place)
    :agents       (?who)
    :precondition (and (not (jailed ?who)) (at ?who ?here) (hidden ?item ?here)
                       (or (not (= ?item spare-key)) (and (= ?item spare-key) (spare-key-known))))
    :effect       (and (not (hidden ?item ?here)) (has ?who ?item)))

  (:action scout
    :parameters   (?who - adventurer)
    :agents       (?who)
    :precondition (and (not (jailed ?who)) (at ?who riverbank) (not (drain-found)))
    :effect       (drain-found))

  (:action unlock
    :parameters   (?who - adventurer)
    :agents       (?who)
    :precondition (and (not (jailed ?who)) (at ?who cellar) (has-a-key ?who) (not (path cellar strongroom)))
    :effect       (path cellar strongroom))

  ;; The captain, who stirs only when he has someone to arrest

  (:action march
    :parameters   (?who - officer ?from - place ?to - place)
    :agents       (?who)
    :precondition (and (at ?who ?from) (path ?from ?to) (within-walls ?to))
    :effect       (and (not (at ?who ?from)) (at ?who ?to)))

  (:action arrest
    :parameters   (?who - officer ?other - adventurer ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?other ?here) (not (won-over ?who)) (not (jailed ?other)))
    :effect       (jailed ?other))

  ;; The favours

  (:axiom
    :context (or (won-over porter) (not (alive porter)))
    :implies (and (path gate courtyard) (path courtyard gate)))

  (:axiom
    :context (and (won-over ferryman) (has ferryman rope))
    :implies (and (not (has ferryman rope)) (has hero rope)))

  (:axiom
    :context (and (or (won-over Jalek) (won-over cook)) (alive Jalek) (at Jalek hall))
    :implies (and (not (at Jalek hall)) (at Jalek kitchen)))

  (:axiom
    :context (and (or (won-over Christov) (not (alive Christov))) (has Christov iron-key))
    :implies (and (not (has Christov iron-key)) (has hero iron-key)))

  (:axiom
    :context (or (won-over priest) (has hero ledger))
    :implies (spare-key-known)))
