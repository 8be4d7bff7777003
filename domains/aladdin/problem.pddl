; The small world of the CONAN paper. The genie cannot leave the lamp until the ring is used, and the dragon guards
; the only road there.
;
;   castle - mountain - cave - lamp

(define (problem aladdin)
  (:domain errands)

  (:objects
    castle mountain cave lamp - place

    hero                - adventurer
    aladdin             - watchman
    jafar jasmine genie - citizen
    dragon              - monster

    scimitar spear - weapon
    ruby           - goods
    scroll         - book
    ring           - charm
    tower nest     - structure

    tale scheme true-name - secret)

  (:init
    (path castle mountain) (path mountain castle)
    (path mountain cave)   (path cave mountain)
    (path cave lamp)       (path lamp cave)
    (explored castle)

    ; The player has sworn to bring the genie to the castle.
    (at hero castle) (wanders hero) (has hero spear)
    (intends hero (at genie castle))

    (at jafar castle) (resents jafar genie) (fancies jafar ruby) (conceals jafar scheme) (knows jafar scheme)
    (at tower castle) (owns jafar tower)
    (intends jafar (has jafar ruby))
    (intends jafar (not (dead jafar)))

    (at aladdin castle) (roams aladdin castle) (roams aladdin mountain) (lawful aladdin) (cooperative aladdin)
    (expected aladdin mountain)
    (owns aladdin scimitar) (has aladdin scimitar) (sells aladdin scimitar ruby)
    (intends aladdin (not (dead jafar)))
    (intends aladdin (dead dragon))

    (at jasmine castle) (resents jasmine jafar) (fancies jasmine scroll) (gossips jasmine tale) (knows jasmine tale)
    (intends jasmine (knows jasmine scheme))

    (at genie lamp) (cooperative genie) (needs genie ring) (expected genie castle) (knows genie true-name)
    (at scroll cave) (hidden scroll) (records scroll true-name)
    (intends genie (at genie castle))

    (at dragon mountain) (roams dragon mountain) (roams dragon cave) (guards dragon genie) (resents dragon aladdin)
    (owns dragon ring) (has dragon ring) (owns dragon ruby) (has dragon ruby)
    (at nest mountain) (owns dragon nest)
    (intends dragon (at genie lamp))
    (intends dragon (not (damaged nest))))

  (:goal (or (dead hero) (captive hero))))
