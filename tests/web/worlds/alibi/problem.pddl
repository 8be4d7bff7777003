; The guard has been told that the thief is at the mill.
(define (problem false-trail)
  (:domain alibi)
  (:objects thief maid - person guard - guard inn street mill - place)
  (:init (road inn street) (road street inn) (road street mill) (road mill street)
         (= (location thief) inn) (= (location maid) inn) (= (location guard) street)
         (intends guard (jailed thief))
         (believes guard (= (location thief) mill)))
  (:goal (jailed thief)))
