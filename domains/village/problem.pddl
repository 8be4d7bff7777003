; The large world of the CONAN paper. The only way to the forge is past the wolves and the troll.
;
;            castle   bakery
;                 \   /
;         shop - village - forest - cave - forge
;                   |
;                 field

(define (problem village)
  (:domain errands)

  (:objects
    village castle bakery shop field forest cave forge - place

    hero                                                - adventurer
    baker king lumberjack blacksmith merchant daughter  - citizen
    guard                                               - watchman
    troll wolves slimes                                 - monster

    sword dagger axe                 - weapon
    hammer                           - tool
    bread berries                    - food
    coin wheat wood ore treasure     - goods
    spellbook                        - book
    potion crystal                   - charm
    gate well mill totem den nest    - structure

    recipe rumour raid fire-spell tempering - secret)

  (:init
    (path village castle) (path castle village)
    (path village bakery) (path bakery village)
    (path village shop)   (path shop village)
    (path village field)  (path field village)
    (path village forest) (path forest village)
    (path forest cave)    (path cave forest)
    (path cave forge)     (path forge cave)
    (explored village) (explored castle) (explored bakery) (explored shop)

    ; The player has come to bring the baker's daughter home.
    (at hero village) (wanders hero) (has hero coin)
    (intends hero (at daughter bakery))

    ; Lying about
    (at wheat field)
    (at berries forest)
    (at axe forest) (damaged axe)
    (at wood forest) (needs wood axe)
    (at ore cave) (hidden ore)
    (at crystal field) (hidden crystal)
    (at spellbook castle) (records spellbook fire-spell)

    (at baker bakery) (owns baker bread) (has baker bread) (sells baker bread wheat) (fancies baker wheat)
    (gossips baker recipe) (knows baker recipe)
    (at mill field) (owns baker mill)
    (intends baker (at daughter bakery))
    (intends baker (not (dead daughter)))

    (at daughter cave) (cooperative daughter) (expected daughter bakery)
    (intends daughter (at daughter bakery))

    (at king castle) (lawful king) (fancies king treasure)
    (at gate castle) (owns king gate) (damaged gate) (needs gate hammer)
    (intends king (has king treasure))

    (at guard village) (lawful guard) (owns guard sword) (has guard sword) (fancies guard bread)
    (roams guard village) (roams guard castle) (roams guard bakery) (roams guard shop) (roams guard field)
    (at well village) (owns guard well)
    (intends guard (dead troll))

    (at lumberjack village) (fancies lumberjack berries) (resents lumberjack merchant)
    (gossips lumberjack rumour) (knows lumberjack rumour)
    (intends lumberjack (has lumberjack wood))

    (at blacksmith forge) (expected blacksmith village)
    (owns blacksmith hammer) (has blacksmith hammer) (sells blacksmith hammer ore)
    (fancies blacksmith ore) (confides blacksmith tempering) (knows blacksmith tempering)
    (intends blacksmith (has blacksmith ore))

    (at merchant shop) (fancies merchant coin) (resents merchant guard) (expected merchant castle)
    (owns merchant dagger) (has merchant dagger) (sells merchant dagger coin)
    (owns merchant potion) (has merchant potion) (sells merchant potion berries)
    (intends merchant (has merchant crystal))

    ; The monsters leave the player alone until they are crossed.
    (at troll cave) (roams troll cave) (roams troll forest) (roams troll village)
    (guards troll daughter) (owns troll treasure) (has troll treasure) (conceals troll raid)
    (at totem cave) (owns troll totem)

    (at wolves forest) (roams wolves forest) (roams wolves village)
    (at den forest) (owns wolves den)

    (at slimes field) (roams slimes field)
    (at nest field) (owns slimes nest)
    (intends slimes (damaged mill)))

  (:goal (or (dead hero) (captive hero))))
