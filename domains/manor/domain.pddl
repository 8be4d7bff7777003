; Harrowmere, 1912. A guest with no family is asked to dinner, and has until midnight to learn why.
; The Colonel, Violet, James and the quest to part the lovers are from Mismanor (Sullivan et al., 2012).
;
; There are no actions here: all that anyone does is a move in social.json.
(define (domain manor)
  (:types visitor resident - character  character item secret)
  (:predicates
    ; Traits that the player chooses among.
    (confident ?who - character) (manipulative ?who - character) (kindly ?who - character)
    (observant ?who - character) (blunt ?who - character)

    ; Traits of the household.
    (proud ?who - character) (plain-spoken ?who - character) (vain ?who - character) (jealous ?who - character)
    (unforgiving ?who - character) (indiscreet ?who - character) (thirsty ?who - character)
    (scheming ?who - character) (romantic ?who - character)
    (prizes ?who - character ?item - item) (looks-to ?who ?other - character)
    (minds ?who ?other - character) ; can be talked into a better or a worse opinion of the other

    ; Statuses. social.json says which of them wear off.
    (before-midnight)
    (angry-at ?who ?other - character) (wary ?who - character) (tipsy ?who - character) (refreshed ?who - character)
    (grieving ?who - character) (locked-in ?who - character)
    (dating ?who ?other - character) (eloped ?who ?other - character) (gone ?who - character)

    ; Items and secrets have traits and statuses too.
    (drinkable ?item - item) (alcoholic ?item - item) (full ?item - item) (mislaid ?item - item)
    (has ?who - character ?item - item)
    (about ?secret - secret ?who - character) (news-to ?secret - secret ?who - character)
    (knows ?who - character ?secret - secret) (confronted ?who - character)

    ; The way out: learn how the rite fails, hear one person's story to its end, and have them claim you.
    (forewarned) (confidant ?who - resident) (claimed-by ?who - resident)

    ; At midnight, triggers reveal the rest of the cult's story, and of the confidant's or else the last friend's.
    ; The round of goodnights comes first so that midnight looks far off to the planner. It takes one turn for as good
    ; as sixty, and would otherwise try to reach every plot point by waiting.
    (said-goodnight ?who ?other - resident) (rite-begun) (last-friend ?who - resident))

  (:functions (friendship ?who ?other - character) (trust ?who ?other - character) (romance ?who ?other - character)
              - (integer 0 100)))
