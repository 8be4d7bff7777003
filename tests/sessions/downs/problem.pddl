;                 den -- cave
;                  |
; home -- gate -- ford -- bridge -- inn
;          |                         |
;         wood ------ glade ------ field

(define (problem evening)
  (:domain downs)
  (:objects hero footpad hag - person
            purse ring - item
            home gate ford bridge inn den cave wood glade field - place)
  (:init (road home gate) (road gate ford) (road ford bridge) (road bridge inn) (road ford den) (road den cave)
         (road gate wood) (road wood glade) (road glade field) (road field inn)
         (alive hero) (at hero home) (has hero purse) (has hero ring) (intends hero (at hero inn))
         (alive footpad) (armed footpad) (at footpad den) (roams footpad ford) (roams footpad bridge)
         (intends footpad (has footpad purse))
         (alive hag) (at hag cave) (roams hag den) (roams hag ford) (roams hag bridge) (intends hag (has hag ring)))
  (:goal (not (alive hero))))
