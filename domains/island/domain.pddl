; Orrinsay. These are only the ways to get about, to pass the time and to leave. The story is in plot.json, whose points
; are found by `search`, and whose effects open five of the six endings.
(define (domain island)
  (:types person place)
  (:predicates (at ?who - person ?place - place) (path ?from ?to - place) (alive ?who - person)
               (steep ?place - place) (built ?place - place) (strewn ?place - place) (sheltered ?place - place)
               (in-deep-water ?who - person) (knows-tides)
               (report-written) (lamp-ready) (silver-found) (book-whole) (child-trusts) (boat-ready)
               (sailed) (lamp-lit) (silver-raised) (book-written) (child-claimed) (crossed))

  (:derived (finished) (or (sailed) (lamp-lit) (silver-raised) (book-written) (child-claimed) (crossed)))

  (:action walk
    :parameters   (?who - person ?from ?to - place)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who ?from) (path ?from ?to))
    :effect       (and (not (at ?who ?from)) (at ?who ?to) (not (in-deep-water ?who))))

  (:action search
    :parameters   (?who - person ?here - place)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who ?here)))

  ; Pastimes. They change little but what the drama manager thinks of the player.
  (:action mend
    :parameters   (?who - person ?here - place)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who ?here) (built ?here)))

  (:action scavenge
    :parameters   (?who - person ?here - place)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who ?here) (strewn ?here)))

  (:action take-notes
    :parameters   (?who - person ?here - place)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who ?here) (not (steep ?here))))

  (:action leave-food
    :parameters   (?who - person ?here - place)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who ?here) (sheltered ?here)))

  (:action climb
    :parameters   (?who - person ?here - place)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who ?here) (steep ?here)))

  (:action dive
    :parameters   (?who - person)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who cave) (not (in-deep-water ?who)))
    :effect       (in-deep-water ?who))

  ; The island's one danger, and only for someone who has not found the tide table.
  (:action flood
    :parameters   (?who - person)
    :precondition (and (alive ?who) (not (finished)) (in-deep-water ?who) (not (knows-tides)))
    :effect       (not (alive ?who)))

  ; The endings. The packet calls whether or not anything has been found, so there is always a plan to commit to.
  (:action board-packet
    :parameters   (?who - person)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who jetty))
    :effect       (sailed))

  (:action light-lamp
    :parameters   (?who - person)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who lighthouse) (lamp-ready))
    :effect       (lamp-lit))

  (:action raise-silver
    :parameters   (?who - person)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who wreck) (silver-found))
    :effect       (silver-raised))

  (:action write-chapter
    :parameters   (?who - person)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who chapel) (book-whole))
    :effect       (book-written))

  (:action claim-child
    :parameters   (?who - person)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who shieling) (child-trusts))
    :effect       (child-claimed))

  (:action launch-skiff
    :parameters   (?who - person)
    :agents       (?who)
    :precondition (and (alive ?who) (not (finished)) (at ?who cave) (boat-ready))
    :effect       (crossed)))
