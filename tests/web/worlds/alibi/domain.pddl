(define (domain alibi)
  (:types guard - person place)
  (:predicates (road ?from ?to - place) (jailed ?who - person))
  (:functions (location ?who - person) - place)

  (:action walk
    :parameters (?who - person ?from ?to - place)
    :precondition (and (= (location ?who) ?from) (road ?from ?to))
    :effect (assign (location ?who) ?to)
    :agents (?who))

  (:action arrest
    :parameters (?who - guard ?other - person ?here - place)
    :precondition (and (= (location ?who) ?here) (= (location ?other) ?here))
    :effect (jailed ?other)
    :agents (?who)))
