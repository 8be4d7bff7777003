(define (domain downs)
  (:types person place item)
  (:predicates (at ?who - person ?place - place) (road ?from ?to - place) (roams ?who - person ?place - place)
               (has ?who - person ?item - item) (alive ?who - person) (armed ?who - person))

  (:action walk
    :parameters   (?who - person ?from ?to - place)
    :agents       (?who)
    :precondition (and (alive ?who) (at ?who ?from) (or (road ?from ?to) (road ?to ?from))
                       (or (= ?who hero) (roams ?who ?to)))
    :effect       (and (not (at ?who ?from)) (at ?who ?to)))

  (:action rob
    :parameters   (?who - person ?item - item ?here - place)
    :agents       (?who)
    :precondition (and (armed ?who) (alive hero) (at ?who ?here) (at hero ?here) (has hero ?item))
    :effect       (and (not (alive hero)) (not (has hero ?item)) (has ?who ?item))))
