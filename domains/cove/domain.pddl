; A fishing village that goes about its day, and a keg of brandy that should not be in it.
;
; This file holds what can be done. schedule.json says when night falls, and where everyone wants to be.

(define (domain cove)
  (:requirements :adl :domain-axioms :intentionality)

  (:types place person - object
          smuggler villager - person
          officer friend informer carrier - villager)

  (:predicates
    ; No action changes these.
    (road ?from - place ?to - place)
    (by-day ?who - villager ?place - place)
    (by-night ?who - villager ?place - place)

    ; These change.
    (night)
    (at ?who - person ?place - place)
    (laden ?who - smuggler)
    (paid ?who - smuggler)
    (wanted ?who - smuggler)
    (jailed ?who - smuggler)
    (spotted ?who - informer ?other - smuggler)
    (on-watch ?who - friend)
    (has-flask ?who - friend)
    (asleep ?who - person)
    (has-fish ?who - carrier))

  ;; The clock does these.

  (:action nightfall
    :precondition (not (night))
    :effect       (night))

  (:action daybreak
    :precondition (night)
    :effect       (and (not (night)) (forall (?who - officer) (not (asleep ?who)))))

  ;; Anyone

  (:action walk
    :parameters   (?who - person ?from - place ?to - place)
    :agents       (?who)
    :precondition (and (at ?who ?from) (road ?from ?to) (not (asleep ?who)))
    :effect       (and (not (at ?who ?from)) (at ?who ?to)))

  ;; The carter, who is never done

  (:action load
    :parameters   (?who - carrier)
    :agents       (?who)
    :precondition (and (at ?who quay) (not (has-fish ?who)))
    :effect       (has-fish ?who))

  (:action unload
    :parameters   (?who - carrier)
    :agents       (?who)
    :precondition (and (at ?who cottages) (has-fish ?who))
    :effect       (not (has-fish ?who)))

  ;; The smuggler

  (:action confide
    :parameters   (?who - smuggler ?friend - friend ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?friend ?here) (not (on-watch ?friend)))
    :effect       (on-watch ?friend))

  (:action land
    :parameters   (?who - smuggler)
    :agents       (?who)
    :precondition (and (night) (at ?who cove) (not (laden ?who)) (not (paid ?who)))
    :effect       (laden ?who))

  (:action sell
    :parameters   (?who - smuggler)
    :agents       (?who)
    :precondition (and (laden ?who) (not (jailed ?who)) (at ?who inn) (at landlady inn))
    :effect       (and (not (laden ?who)) (paid ?who)))

  ;; The law, and those who help or hinder it

  (:action inform
    :parameters   (?who - informer ?officer - officer ?other - smuggler ?here - place)
    :agents       (?who)
    :precondition (and (spotted ?who ?other) (at ?who ?here) (at ?officer ?here) (not (asleep ?officer)))
    :effect       (wanted ?other))

  (:action arrest
    :parameters   (?who - officer ?other - smuggler ?here - place)
    :agents       (?who)
    :precondition (and (wanted ?other) (laden ?other) (at ?who ?here) (at ?other ?here) (not (asleep ?who)))
    :effect       (jailed ?other))

  (:action treat
    :parameters   (?who - friend ?officer - officer ?here - place)
    :agents       (?who)
    :precondition (and (on-watch ?who) (has-flask ?who) (at ?who ?here) (at ?officer ?here))
    :effect       (and (not (has-flask ?who)) (asleep ?officer)))

  ; A keg is hard to hide.
  (:axiom seen-by-an-officer
    :vars    (?who - officer ?other - smuggler ?here - place)
    :context (and (laden ?other) (at ?other ?here) (at ?who ?here) (not (asleep ?who)))
    :implies (wanted ?other))

  (:axiom seen-by-an-informer
    :vars    (?who - informer ?other - smuggler ?here - place)
    :context (and (laden ?other) (at ?other ?here) (at ?who ?here))
    :implies (and (spotted ?who ?other) (intends ?who (wanted ?other))))

  (:axiom duty
    :vars    (?who - officer ?other - smuggler)
    :context (wanted ?other)
    :implies (intends ?who (jailed ?other))))
