; November 1893. The light on Orrinsay has gone out, and the Commissioners have sent someone to ask why.
;
;   lighthouse -- cliffs -- cave
;       |           |        |
;   schoolhouse -- moor ---- | -- shieling
;       |           |        |       |
;    village ---- chapel     |       |
;       |                    |       |
;     jetty -------------- wreck ----+
(define (problem dark-light)
  (:domain island)
  (:objects inspector - person
            jetty village schoolhouse chapel lighthouse moor shieling cliffs cave wreck - place)
  (:init
    (at inspector jetty) (alive inspector)

    (path jetty village) (path village jetty)
    (path jetty wreck) (path wreck jetty)
    (path village schoolhouse) (path schoolhouse village)
    (path village chapel) (path chapel village)
    (path schoolhouse lighthouse) (path lighthouse schoolhouse)
    (path schoolhouse moor) (path moor schoolhouse)
    (path chapel moor) (path moor chapel)
    (path lighthouse cliffs) (path cliffs lighthouse)
    (path moor cliffs) (path cliffs moor)
    (path moor shieling) (path shieling moor)
    (path shieling wreck) (path wreck shieling)
    (path cliffs cave) (path cave cliffs)
    (path cave wreck) (path wreck cave)

    (steep cliffs) (steep lighthouse) (steep cave) (steep wreck) (steep moor)
    (built jetty) (built village) (built schoolhouse) (built lighthouse) (built shieling)
    (strewn jetty) (strewn wreck) (strewn cave) (strewn village) (strewn cliffs)
    (sheltered village) (sheltered schoolhouse) (sheltered chapel) (sheltered shieling) (sheltered moor))
  (:goal (not (alive inspector))))
