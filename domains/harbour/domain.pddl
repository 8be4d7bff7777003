; Port Sorrel, where your brother is to hang for a wreck that he did not cause.
;
; This file holds the rules. problem.pddl has the town and its people, and schedule.json their day. Nothing here
; scripts an ambush. People act on what they have seen or been told, and world.json says who sees what.

(define (domain harbour)
  (:requirements :adl :derived-predicates :domain-axioms :intentionality :fluents)

  (:types place thing faction deed - object
          person item - thing
          local suspect - person
          stranger scapegoat outlaw - suspect
          schemer citizen - local
          trader gossip scapegoat - citizen
          officer crimp scold outlaw - schemer
          thief wrecker - outlaw
          tool coat proof goods - item
          contraband - goods)

  (:predicates
    ; No action changes these.
    (road ?from - place ?to - place)
    (cover ?place - place)                          ; there is somewhere to hide, even by day
    (beat ?who - schemer ?place - place)            ; nobody strikes outside their own few streets
    (fools ?coat - coat ?faction - faction)
    (minds ?who - local ?deed - deed)
    (covets ?who - thief ?item - item)
    (venal ?who - schemer)
    (fancies ?who - local ?item - item)
    (buys ?who - trader ?item - item)
    (confides ?who - local ?listener - schemer)
    (at-ebb ?who - local ?place - place)
    (at-flood ?who - local ?place - place)
    (by-night ?who - local ?place - place)

    ; The town
    (night)
    (high-water)
    (at ?thing - thing ?place - place)              ; an item that someone has is at no place
    (has ?who - person ?item - item)
    (owns ?who - local ?item - item)
    (asleep ?who - person)

    ; What you have done, and what people make of it
    (guilty ?who - suspect ?deed - deed)
    (heard ?listener - schemer ?who - suspect ?deed - deed)
    (credulous ?who - local)
    (hidden ?who - person)
    (wearing ?who - stranger ?coat - coat)
    (trusts ?faction - faction ?who - stranger)
    (passes ?who - stranger ?faction - faction)
    (squared ?who - local)                          ; bribed, won over or frightened off, for good
    (stalking ?who - schemer ?mark - person)
    (protects ?who - citizen ?mark - stranger)

    ; Five ways to come to grief
    (jailed ?who - person)
    (pressed ?who - stranger)
    (pilloried ?who - stranger)
    (robbed ?who - stranger)
    (drowned ?who - stranger)

    ; The story
    (visited ?who - stranger)
    (locked-up ?item - item)
    (cleared)
    (pardoned)
    (hanged)
    (aboard ?who - stranger))

  (:functions (side ?who - local) - faction
              (purse ?who - stranger) - (integer 0 200)
              (price ?item - item) (worth ?item - item) - integer)

  (:derived (passes ?who - stranger ?faction - faction)
    (or (trusts ?faction ?who)
        (exists (?coat - coat) (and (wearing ?who ?coat) (fools ?coat ?faction)))))

  ;; The clock does these.

  (:action flood :precondition (not (high-water)) :effect (high-water))
  (:action ebb :precondition (high-water) :effect (not (high-water)))
  (:action nightfall :precondition (not (night)) :effect (night))
  (:action daybreak :precondition (night) :effect (and (not (night)) (not (asleep Mudge))))
  (:action hanging :precondition (jailed Kit) :effect (hanged))

  ;; Getting about

  ; Nobody sees a hidden person act, so those whom you leave behind do not learn which way you went.
  ; Whoever you walk in on has lost track of you since you last met, and must mark you afresh.
  (:action walk
    :parameters   (?who - person ?from - place ?to - place)
    :agents       (?who)
    :precondition (and (at ?who ?from) (road ?from ?to) (not (jailed ?who)) (not (asleep ?who)))
    :effect       (and (not (at ?who ?from)) (at ?who ?to) (not (hidden ?who))
                       (forall (?other - schemer)
                         (when (and (stalking ?other ?who) (at ?other ?to)) (not (stalking ?other ?who))))))

  (:action hide
    :parameters   (?who - stranger ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (not (hidden ?who)) (or (cover ?here) (night)))
    :effect       (and (hidden ?who) (forall (?other - schemer) (not (stalking ?other ?who)))))

  (:action wear
    :parameters   (?who - stranger ?coat - coat)
    :agents       (?who)
    :precondition (and (hidden ?who) (has ?who ?coat) (not (wearing ?who ?coat)))
    :effect       (and (forall (?old - coat) (not (wearing ?who ?old))) (wearing ?who ?coat)))

  ;; Things and money

  (:action take
    :parameters   (?who - stranger ?item - item ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?item ?here) (not (exists (?owner - local) (owns ?owner ?item))))
    :effect       (and (not (at ?item ?here)) (has ?who ?item)))

  (:action steal
    :parameters   (?who - stranger ?item - item ?owner - local ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?item ?here) (owns ?owner ?item))
    :effect       (and (not (at ?item ?here)) (not (owns ?owner ?item)) (has ?who ?item) (guilty ?who theft)))

  (:action drop
    :parameters   (?who - stranger ?item - item ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (has ?who ?item)
                       (exists (?thief - thief) (and (covets ?thief ?item) (stalking ?thief ?who))))
    :effect       (and (not (has ?who ?item)) (at ?item ?here)))

  (:action buy
    :parameters   (?who - stranger ?item - item ?seller - trader ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?seller ?here) (at ?item ?here) (owns ?seller ?item)
                       (>= (purse ?who) (price ?item)))
    :effect       (and (not (at ?item ?here)) (not (owns ?seller ?item)) (has ?who ?item) (not (hidden ?who))
                       (decrease (purse ?who) (price ?item))))

  (:action sell
    :parameters   (?who - stranger ?item - goods ?buyer - trader ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?buyer ?here) (has ?who ?item) (buys ?buyer ?item))
    :effect       (and (not (has ?who ?item)) (has ?buyer ?item) (not (hidden ?who))
                       (increase (purse ?who) (worth ?item))))

  ;; Dealing with people

  (:action give
    :parameters   (?who - stranger ?item - item ?other - local ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?other ?here) (has ?who ?item) (fancies ?other ?item))
    :effect       (and (not (has ?who ?item)) (has ?other ?item) (squared ?other) (not (hidden ?who))))

  (:action bribe
    :parameters   (?who - stranger ?other - schemer ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?other ?here) (venal ?other) (not (squared ?other)) (>= (purse ?who) 3))
    :effect       (and (squared ?other) (decrease (purse ?who) 3) (not (hidden ?who))))

  ; A lie changes one mind and no facts. Nobody falls for a second.
  (:action lie
    :parameters   (?who - stranger ?listener - local ?deed - deed ?other - scapegoat ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?listener ?here) (credulous ?listener) (guilty ?who ?deed)
                       (or (minds ?listener ?deed)
                           (exists (?friend - schemer) (and (confides ?listener ?friend) (minds ?friend ?deed)))))
    :effect       (and (not (credulous ?listener)) (not (hidden ?who))
                       (believes ?listener (and (not (guilty ?who ?deed)) (guilty ?other ?deed)))))

  ; It rids you of an outlaw, but leaves an officer at your elbow.
  (:action shout
    :parameters   (?who - stranger ?outlaw - outlaw ?officer - officer ?here - place ?there - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?outlaw ?here) (stalking ?outlaw ?who) (not (squared ?outlaw))
                       (at ?officer ?there) (road ?there ?here))
    :effect       (and (squared ?outlaw) (not (at ?officer ?there)) (at ?officer ?here)))

  ;; The story, and its three ways

  (:action visit
    :parameters   (?who - stranger)
    :agents       (?who)
    :precondition (and (at ?who gaol) (not (visited ?who)))
    :effect       (and (visited ?who) (not (hidden ?who))))

  ; The law: the ledger and one more proof, laid before the judge.
  (:action crack
    :parameters   (?who - stranger)
    :agents       (?who)
    :precondition (and (visited ?who) (at ?who customHouse) (has ?who picklocks) (locked-up ledger))
    :effect       (and (not (locked-up ledger)) (has ?who ledger) (guilty ?who burglary)))

  (:action question
    :parameters   (?who - stranger ?here - place)
    :agents       (?who)
    :precondition (and (visited ?who) (at ?who ?here) (at Pip ?here) (has Pip deposition))
    :effect       (and (not (has Pip deposition)) (has ?who deposition) (not (hidden ?who))))

  (:action accuse
    :parameters   (?who - stranger ?proof - proof ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at Judge ?here) (jailed Kit) (has ?who ledger)
                       (or (has ?who ?proof) (has Judge ?proof)))
    :effect       (and (not (has ?who ledger)) (has Judge ledger) (not (has ?who ?proof)) (has Judge ?proof)
                       (cleared) (not (jailed Kit)) (jailed Sallow) (not (hidden ?who))))

  ; The purse: a pardon, bought from the Governor's secretary.
  (:action petition
    :parameters   (?who - stranger ?here - place)
    :agents       (?who)
    :precondition (and (visited ?who) (at ?who ?here) (at Oake ?here) (has Oake pardon) (>= (purse ?who) 25))
    :effect       (and (not (has Oake pardon)) (has ?who pardon) (decrease (purse ?who) 25)
                       (guilty ?who corruption) (not (hidden ?who))))

  (:action present
    :parameters   (?who - stranger)
    :agents       (?who)
    :precondition (and (at ?who gaol) (has ?who pardon) (jailed Kit))
    :effect       (and (not (has ?who pardon)) (has Kit pardon) (pardoned) (not (jailed Kit)) (not (hidden ?who))))

  ; The key: taken from the turnkey, and carried past the sentry under a cassock.
  (:action drug
    :parameters   (?who - stranger ?here - place)
    :agents       (?who)
    :precondition (and (visited ?who) (at ?who ?here) (at Mudge ?here) (has Mudge gaolKey) (has ?who laudanum))
    :effect       (and (not (has ?who laudanum)) (asleep Mudge) (not (has Mudge gaolKey)) (has ?who gaolKey)
                       (guilty ?who poisoning)))

  (:action unlock
    :parameters   (?who - stranger)
    :agents       (?who)
    :precondition (and (at ?who gaol) (has ?who gaolKey) (wearing ?who cassock) (jailed Kit))
    :effect       (and (not (has ?who gaolKey)) (not (jailed Kit)) (guilty ?who gaolbreaking) (not (hidden ?who))))

  (:action board
    :parameters   (?who - stranger)
    :agents       (?who)
    :precondition (and (at ?who fishQuay) (not (jailed Kit)) (not (aboard ?who)))
    :effect       (aboard ?who))

  ;; How a scheme is laid. These are the steps that a wary player sees coming.

  (:action gossip
    :parameters   (?who - gossip ?listener - schemer ?other - suspect ?deed - deed ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?listener ?here) (confides ?who ?listener) (minds ?listener ?deed)
                       (not (squared ?who)) (believes ?who (guilty ?other ?deed)))
    :effect       (and (heard ?listener ?other ?deed) (believes ?listener (guilty ?other ?deed))))

  (:action fetch
    :parameters   (?who - schemer ?tool - tool ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?tool ?here) (owns ?who ?tool))
    :effect       (and (not (at ?tool ?here)) (has ?who ?tool)))

  (:action stalk
    :parameters   (?who - schemer ?mark - stranger ?faction - faction ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?mark ?here) (not (hidden ?mark)) (not (stalking ?who ?mark))
                       (not (squared ?who)) (not (jailed ?who)) (= (side ?who) ?faction) (not (passes ?mark ?faction)))
    :effect       (stalking ?who ?mark))

  ;; The blows

  (:action arrest
    :parameters   (?who - officer ?mark - stranger ?deed - deed ?tool - tool ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?mark ?here) (beat ?who ?here) (stalking ?who ?mark) (not (squared ?who))
                       (has ?who ?tool) (minds ?who ?deed) (guilty ?mark ?deed))
    :effect       (jailed ?mark))

  (:action denounce
    :parameters   (?who - scold ?mark - stranger ?deed - deed ?tool - tool ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?mark ?here) (beat ?who ?here) (stalking ?who ?mark) (not (squared ?who))
                       (has ?who ?tool) (minds ?who ?deed) (guilty ?mark ?deed))
    :effect       (pilloried ?mark))

  (:action press
    :parameters   (?who - crimp ?mark - stranger ?tool - tool ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?mark ?here) (beat ?who ?here) (stalking ?who ?mark) (not (squared ?who))
                       (has ?who ?tool))
    :effect       (pressed ?mark))

  (:action drown
    :parameters   (?who - wrecker ?mark - stranger ?tool - tool ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?mark ?here) (beat ?who ?here) (stalking ?who ?mark) (not (squared ?who))
                       (has ?who ?tool) (not (jailed ?who)))
    :effect       (and (drowned ?mark) (guilty ?who murder)))

  (:action rob
    :parameters   (?who - thief ?mark - stranger ?item - item ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?mark ?here) (beat ?who ?here) (stalking ?who ?mark) (not (squared ?who))
                       (covets ?who ?item) (has ?mark ?item) (not (jailed ?who)))
    :effect       (and (not (has ?mark ?item)) (has ?who ?item) (robbed ?mark) (guilty ?who robbery)))

  ;; What else people do

  (:action pocket
    :parameters   (?who - thief ?item - item ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?item ?here) (covets ?who ?item) (not (jailed ?who))
                       (not (exists (?owner - local) (owns ?owner ?item))))
    :effect       (and (not (at ?item ?here)) (has ?who ?item)))

  ; An officer knows the townsfolk by sight, and takes them up anywhere. It is enough that he thinks them guilty.
  (:action collar
    :parameters   (?who - officer ?other - (either outlaw scapegoat) ?deed - deed ?here - place)
    :agents       (?who)
    :precondition (and (at ?who ?here) (at ?other ?here) (minds ?who ?deed) (believes ?who (guilty ?other ?deed)))
    :effect       (jailed ?other))

  (:action vouch
    :parameters   (?who - citizen ?mark - stranger ?other - schemer ?here - place)
    :agents       (?who)
    :precondition (and (protects ?who ?mark) (at ?who ?here) (at ?other ?here) (stalking ?other ?mark))
    :effect       (and (squared ?other) (not (protects ?who ?mark))))

  ;; People notice steps by themselves. These two let a villain also notice whether you are standing there.

  (:axiom spotted
    :vars    (?who - schemer ?mark - stranger ?here - place)
    :context (and (at ?who ?here) (at ?mark ?here) (not (hidden ?mark)))
    :implies (believes ?who (and (forall (?place - place) (not (at ?mark ?place))) (at ?mark ?here)
                                 (not (hidden ?mark)))))

  (:axiom missed
    :vars    (?who - schemer ?mark - stranger ?here - place)
    :context (and (at ?who ?here) (not (at ?mark ?here)) (believes ?who (at ?mark ?here)))
    :implies (believes ?who (not (at ?mark ?here))))

  ;; Motives. Each counts only once its holder believes the context.

  (:axiom duty
    :vars    (?who - officer ?other - suspect ?deed - deed)
    :context (and (guilty ?other ?deed) (minds ?who ?deed))
    :implies (intends ?who (jailed ?other)))

  (:axiom outrage
    :vars    (?who - scold ?mark - stranger ?deed - deed)
    :context (and (guilty ?mark ?deed) (minds ?who ?deed))
    :implies (intends ?who (pilloried ?mark)))

  (:axiom fear
    :vars    (?who - wrecker ?mark - stranger ?deed - deed)
    :context (and (guilty ?mark ?deed) (minds ?who ?deed))
    :implies (intends ?who (drowned ?mark)))

  (:axiom greed
    :vars    (?who - thief ?mark - stranger ?item - item)
    :context (and (has ?mark ?item) (covets ?who ?item))
    :implies (intends ?who (has ?who ?item)))

  (:axiom news
    :vars    (?who - gossip ?listener - schemer ?other - suspect ?deed - deed)
    :context (and (guilty ?other ?deed) (confides ?who ?listener) (minds ?listener ?deed))
    :implies (intends ?who (heard ?listener ?other ?deed)))

  ; Whoever watches you handle untaxed goods knows you for a smuggler.
  (:axiom duty-unpaid
    :vars    (?who - stranger ?goods - contraband)
    :context (has ?who ?goods)
    :implies (guilty ?who smuggling)))
