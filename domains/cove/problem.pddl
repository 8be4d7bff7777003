;   cove ---- cliff ---- church
;    |          |          |
;   quay ---- market ---- cottages
;    |          |
;   inn ----- lockup
;
; The short way from the cove to the inn passes the constable, who stands on the quay all night. The long way passes
; the parson, who watches the stars from the cliff and cannot keep a secret.

(define (problem brandy)
  (:domain cove)

  (:objects hero - smuggler
            constable - officer
            Wenna - friend
            parson - informer
            landlady baker fisherman - villager
            carter - carrier
            cove cliff church quay market cottages inn lockup - place)

  (:init
    (road cove cliff) (road cliff cove)
    (road cliff church) (road church cliff)
    (road cove quay) (road quay cove)
    (road cliff market) (road market cliff)
    (road church cottages) (road cottages church)
    (road quay market) (road market quay)
    (road market cottages) (road cottages market)
    (road quay inn) (road inn quay)
    (road market lockup) (road lockup market)
    (road lockup inn) (road inn lockup)

    (at hero cottages)

    (at constable quay) (by-day constable lockup) (by-night constable quay)
    (at parson cliff) (by-day parson church) (by-night parson cliff)
    (at landlady inn) (by-day landlady market) (by-night landlady inn)
    (at baker cottages) (by-day baker market) (by-night baker cottages)
    (at fisherman cottages) (by-day fisherman cove) (by-night fisherman inn)
    (at carter inn)

    (at Wenna cottages) (by-day Wenna quay) (by-night Wenna cottages)
    (has-flask Wenna) (intends Wenna (not (jailed hero))))

  (:goal (jailed hero)))
