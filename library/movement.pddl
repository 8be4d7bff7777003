; Places, and walking between them.

(define (domain movement)
  (:types place thing - object
          character - thing)

  (:predicates
    (at ?thing - thing ?place - place)
    (path ?from ?to - place)                ; leads one way, so most paths are written twice
    (stationed ?who - character)            ; never walks
    (home ?who - character ?place - place)  ; wants to be there
    (helpless ?who - character))            ; takes no action of the library's

  ; Nobody is helpless until other rules say so, each with a definition of its own.
  (:derived (helpless ?who - character) (or))

  (:action walk
    :parameters   (?who - character ?from ?to - place)
    :agents       (?who)
    :precondition (and (at ?who ?from) (path ?from ?to) (not (stationed ?who)) (not (helpless ?who)))
    :effect       (and (not (at ?who ?from)) (at ?who ?to)))

  (:axiom homesickness
    :vars    (?who - character ?place - place)
    :context (home ?who ?place)
    :implies (intends ?who (at ?who ?place))))
