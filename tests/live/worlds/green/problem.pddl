;  l0 - l1 - l2 - l3 - l4
;        \       /      \
;         n1 - n2       vault
(define (problem green) (:domain green)
  (:objects hero ann bo cy baker - person gil hob - guard l0 l1 l2 l3 l4 n1 n2 vault - place
            ring loaf - item brass iron - key)
  (:init (road l0 l1) (road l1 l0) (road l1 l2) (road l2 l1) (road l2 l3) (road l3 l2) (road l3 l4) (road l4 l3)
         (road l1 n1) (road n1 l1) (road n1 n2) (road n2 n1) (road n2 l3) (road l3 n2)
         (road l4 vault) (road vault l4) (locked vault) (opens iron vault)
         (at hero l0) (intends hero (at hero l4)))
  (:goal (jailed hero)))
