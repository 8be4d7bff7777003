; Buying and selling. Whoever wants an item may buy it, and may sell another to raise the coins.

(define (domain trade)
  (:include possessions)

  (:predicates (merchant ?who - character))

  (:functions (coins ?who - character) - (integer 0 1000000)
              (price ?item - item) - (integer 0 1000000))  ; an item without one is not traded

  ; The merchant is no agent, and so needs no reason. The wares are on the merchant, or lie in the shop.
  (:action buy
    :parameters   (?who - character ?item - item ?merchant - character ?here - place)
    :agents       (?who)
    :precondition (and (merchant ?merchant) (owns ?merchant ?item) (or (has ?merchant ?item) (at ?item ?here))
                       (at ?who ?here) (at ?merchant ?here) (not (= ?who ?merchant))
                       (not (helpless ?who)) (not (helpless ?merchant))
                       (defined (price ?item)) (>= (coins ?who) (price ?item)))
    :effect       (and (decrease (coins ?who) (price ?item)) (increase (coins ?merchant) (price ?item))
                       (not (has ?merchant ?item)) (not (at ?item ?here)) (has ?who ?item)
                       (not (owns ?merchant ?item)) (owns ?who ?item)
                       (not (intends ?merchant (has ?merchant ?item)))))

  ; Only a dishonest merchant buys stolen goods, and they stay their owner's.
  (:action sell
    :parameters   (?who - character ?item - item ?merchant - character ?here - place)
    :agents       (?who)
    :precondition (and (merchant ?merchant) (has ?who ?item)
                       (at ?who ?here) (at ?merchant ?here) (not (= ?who ?merchant))
                       (not (helpless ?who)) (not (helpless ?merchant))
                       (or (owns ?who ?item) (not (exists (?owner - character) (owns ?owner ?item)))
                           (and (dishonest ?merchant) (not (owns ?merchant ?item))))
                       (defined (price ?item)) (>= (coins ?merchant) (price ?item)))
    :effect       (and (increase (coins ?who) (price ?item)) (decrease (coins ?merchant) (price ?item))
                       (not (has ?who ?item)) (has ?merchant ?item)
                       (when (or (owns ?who ?item) (not (exists (?owner - character) (owns ?owner ?item))))
                         (and (not (owns ?who ?item)) (owns ?merchant ?item)
                              (not (intends ?who (has ?who ?item))))))))
