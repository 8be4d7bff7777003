;                                               turnpike
;                                                 v
;  mansion ------ terrace ------ lodgings ----- gate --------- almshouse ---- chapel ------- churchyard
;    |              |              |              |              |                             |
;  gardens        assembly ----- highStreet --- inn ---------- pump --------- tannery        cliff
;    |              |              |              |              |              |              |
;  gaol --------- parade ------- exchange ----- market ------- ragFair ------ rookery        lighthouse
;    |              |              |              |              |              |              |
;  battery        barracks       customHouse -- fishMarket --- tavern         ropewalk ----- cave
;    |              |              |              |              |              |              |
;  mole --------- navyStairs --- customQuay --- fishQuay ----- boatyard ----- mudflats ----- wreck
;
; The coach has gone, so the turnpike is one way. Everyone begins by thinking that you are still out there.

(define (problem port-sorrel)
  (:domain harbour)

  (:objects
    hero - stranger
    Hobb Snell Pym Roake - officer
    Drumm Tarr Gannet - crimp
    Grice Prewitt Ashlock - scold
    Nan Lovibond Cully Dob Sallow - thief
    Crake Jory Marl - wrecker
    Wat Finch Dolly Peg - gossip
    Moth Lisle Annie Bunce Yeo - trader
    Fauve Tibbs - scapegoat
    Kit Judge Oake Mudge Pip Parson Skipper - citizen

    crown navy parish rooks lanterns - faction
    vagrancy debt meddling theft burglary smuggling corruption poisoning gaolbreaking robbery murder - deed

    turnpike
    mansion terrace lodgings gate almshouse chapel churchyard
    gardens assembly highStreet inn pump tannery cliff
    gaol parade exchange market ragFair rookery lighthouse
    battery barracks customHouse fishMarket tavern ropewalk cave
    mole navyStairs customQuay fishQuay boatyard mudflats wreck - place

    ledger pardon gaolKey picklocks laudanum - item
    deposition falseLantern - proof
    cassock pilotCoat livery rags oilskins - coat
    handcuffs writ warrant pistol shilling cudgel blackBottle staff handbell lorgnette boathook sack cord - tool
    lace brandy tea tobacco - contraband
    watch locket oysters salt candles sailcloth lampOil cheese oranges snuff liniment samphire gullEggs
    spyglass doubloon shipsBell sextant driftwood - goods
    pie ribbon almanac roses fan hymnal dice fiddle kitten parrot wig medal pipe loveLetter toyBoat spectacles - item)

  (:init
    (road turnpike gate)
    (road mansion terrace) (road terrace mansion) (road terrace lodgings) (road lodgings terrace)
    (road lodgings gate) (road gate lodgings) (road gate almshouse) (road almshouse gate)
    (road almshouse chapel) (road chapel almshouse) (road chapel churchyard) (road churchyard chapel)
    (road assembly highStreet) (road highStreet assembly) (road highStreet inn) (road inn highStreet)
    (road inn pump) (road pump inn) (road pump tannery) (road tannery pump) (road gaol parade) (road parade gaol)
    (road parade exchange) (road exchange parade) (road exchange market) (road market exchange)
    (road market ragFair) (road ragFair market) (road ragFair rookery) (road rookery ragFair)
    (road customHouse fishMarket) (road fishMarket customHouse) (road fishMarket tavern) (road tavern fishMarket)
    (road ropewalk cave) (road cave ropewalk) (road mole navyStairs) (road navyStairs mole)
    (road navyStairs customQuay) (road customQuay navyStairs) (road customQuay fishQuay) (road fishQuay customQuay)
    (road fishQuay boatyard) (road boatyard fishQuay) (road boatyard mudflats) (road mudflats boatyard)
    (road mudflats wreck) (road wreck mudflats) (road mansion gardens) (road gardens mansion)
    (road gardens gaol) (road gaol gardens) (road gaol battery) (road battery gaol)
    (road battery mole) (road mole battery) (road terrace assembly) (road assembly terrace)
    (road assembly parade) (road parade assembly) (road parade barracks) (road barracks parade)
    (road barracks navyStairs) (road navyStairs barracks) (road lodgings highStreet) (road highStreet lodgings)
    (road highStreet exchange) (road exchange highStreet) (road exchange customHouse) (road customHouse exchange)
    (road customHouse customQuay) (road customQuay customHouse) (road gate inn) (road inn gate)
    (road inn market) (road market inn) (road market fishMarket) (road fishMarket market)
    (road fishMarket fishQuay) (road fishQuay fishMarket) (road almshouse pump) (road pump almshouse)
    (road pump ragFair) (road ragFair pump) (road ragFair tavern) (road tavern ragFair)
    (road tavern boatyard) (road boatyard tavern) (road tannery rookery) (road rookery tannery)
    (road rookery ropewalk) (road ropewalk rookery) (road ropewalk mudflats) (road mudflats ropewalk)
    (road churchyard cliff) (road cliff churchyard) (road cliff lighthouse) (road lighthouse cliff)
    (road lighthouse cave) (road cave lighthouse) (road cave wreck) (road wreck cave)

    (cover market) (cover ragFair) (cover fishMarket) (cover tavern) (cover assembly) (cover gardens) (cover chapel)
    (cover churchyard) (cover rookery) (cover ropewalk) (cover boatyard) (cover cave) (cover customQuay)

    ;; You

    (at hero turnpike) (= (purse hero) 10) (has hero watch) (has hero locket)
    (guilty hero vagrancy) (guilty hero debt)

    (fools livery crown) (fools pilotCoat navy) (fools cassock parish) (fools rags rooks) (fools oilskins lanterns)

    ; No beat covers the far end of an errand, so that a trap can always be walked round.

    ;; The Crown's officers, who would jail you

    (at Hobb pump) (= (side Hobb) crown) (owns Hobb handcuffs) (has Hobb handcuffs) (credulous Hobb)
    (fancies Hobb pie)
    (beat Hobb market) (beat Hobb pump) (beat Hobb exchange)
    (minds Hobb theft) (minds Hobb burglary) (minds Hobb poisoning) (minds Hobb robbery) (minds Hobb murder)
    (at-ebb Hobb pump) (at-flood Hobb exchange) (by-night Hobb inn)

    (at Snell exchange) (= (side Snell) crown) (owns Snell writ) (has Snell writ) (credulous Snell) (venal Snell)
    (beat Snell exchange) (beat Snell parade)
    (minds Snell debt) (fancies Snell spectacles)
    (at-ebb Snell exchange) (at-flood Snell exchange) (by-night Snell barracks)

    (at Pym customHouse) (= (side Pym) crown) (owns Pym warrant) (at warrant fishMarket) (credulous Pym)
    (beat Pym fishMarket) (beat Pym market) (beat Pym tavern) (beat Pym customQuay)
    (minds Pym smuggling) (minds Pym murder) (fancies Pym spyglass)
    (at-ebb Pym customHouse) (at-flood Pym customQuay) (by-night Pym customHouse)

    (at Roake gaol) (= (side Roake) crown) (owns Roake pistol) (at pistol gaol) (fancies Roake medal)
    (beat Roake gardens) (beat Roake battery) (beat Roake parade) (beat Roake mole)
    (minds Roake gaolbreaking) (minds Roake poisoning) (minds Roake corruption) (minds Roake robbery)
    (at-ebb Roake gaol) (at-flood Roake battery) (by-night Roake gaol)

    ;; The Navy's crimps, who are paid by the head

    (at Drumm gardens) (= (side Drumm) navy) (owns Drumm shilling) (has Drumm shilling) (venal Drumm)
    (fancies Drumm dice)
    (beat Drumm gardens) (beat Drumm parade) (beat Drumm barracks) (intends Drumm (pressed hero))
    (at-ebb Drumm gardens) (at-flood Drumm parade) (by-night Drumm barracks)

    (at Tarr navyStairs) (= (side Tarr) navy) (owns Tarr cudgel) (at cudgel navyStairs) (fancies Tarr parrot)
    (beat Tarr navyStairs) (beat Tarr mole) (beat Tarr customQuay) (intends Tarr (pressed hero))
    (at-ebb Tarr navyStairs) (at-flood Tarr mole) (by-night Tarr navyStairs)

    (at Gannet fishMarket) (= (side Gannet) navy) (owns Gannet blackBottle) (has Gannet blackBottle) (venal Gannet)
    (beat Gannet fishMarket) (beat Gannet boatyard) (intends Gannet (pressed hero)) (fancies Gannet kitten)
    (at-ebb Gannet fishMarket) (at-flood Gannet boatyard) (by-night Gannet tavern)

    ;; The pillars of the parish, who would expose you

    (at Grice gate) (= (side Grice) parish) (owns Grice staff) (has Grice staff) (credulous Grice) (venal Grice)
    (beat Grice terrace) (beat Grice pump) (minds Grice vagrancy) (fancies Grice cheese)
    (at-ebb Grice gate) (at-flood Grice pump) (by-night Grice almshouse)

    (at Prewitt pump) (= (side Prewitt) parish) (owns Prewitt handbell) (has Prewitt handbell) (credulous Prewitt)
    (beat Prewitt pump) (beat Prewitt market) (beat Prewitt tannery)
    (minds Prewitt theft) (minds Prewitt smuggling) (minds Prewitt poisoning) (minds Prewitt burglary)
    (fancies Prewitt hymnal) (at-ebb Prewitt pump) (at-flood Prewitt ragFair) (by-night Prewitt chapel)

    (at Ashlock assembly) (= (side Ashlock) parish) (owns Ashlock lorgnette) (has Ashlock lorgnette) (credulous Ashlock)
    (beat Ashlock assembly) (beat Ashlock terrace) (beat Ashlock gardens)
    (minds Ashlock meddling) (minds Ashlock corruption) (fancies Ashlock fan)
    (at-ebb Ashlock assembly) (at-flood Ashlock terrace) (by-night Ashlock assembly)

    ;; Thieves, of whom one has a pension

    (at Nan market) (= (side Nan) rooks) (venal Nan) (covets Nan locket) (fancies Nan ribbon)
    (beat Nan market) (beat Nan pump) (beat Nan rookery) (intends Nan (not (jailed Nan)))
    (at-ebb Nan market) (at-flood Nan market) (by-night Nan rookery)

    (at Lovibond highStreet) (= (side Lovibond) rooks) (covets Lovibond watch) (fancies Lovibond snuff)
    (beat Lovibond highStreet) (beat Lovibond assembly) (beat Lovibond terrace)
    (intends Lovibond (not (jailed Lovibond)))
    (at-ebb Lovibond highStreet) (at-flood Lovibond terrace) (by-night Lovibond assembly)

    (at Cully mansion) (= (side Cully) rooks) (venal Cully) (covets Cully pardon) (covets Cully watch)
    (beat Cully mansion) (beat Cully gardens) (beat Cully terrace) (intends Cully (not (jailed Cully)))
    (fancies Cully oranges) (at-ebb Cully mansion) (at-flood Cully mansion) (by-night Cully gardens)

    (at Dob tavern) (= (side Dob) rooks) (venal Dob) (covets Dob gaolKey) (covets Dob lace) (fancies Dob fiddle)
    (beat Dob market) (beat Dob tavern) (beat Dob fishMarket) (beat Dob rookery) (intends Dob (not (jailed Dob)))
    (at-ebb Dob tavern) (at-flood Dob tavern) (by-night Dob rookery)

    (at Sallow customHouse) (= (side Sallow) lanterns) (covets Sallow ledger)
    (beat Sallow customHouse) (beat Sallow exchange) (beat Sallow highStreet) (intends Sallow (not (jailed Sallow)))
    (at-ebb Sallow customHouse) (at-flood Sallow customHouse) (by-night Sallow terrace)

    ;; The wreckers, who would rather that nobody asked questions

    (at Jory fishMarket) (= (side Jory) lanterns) (owns Jory sack) (has Jory sack) (venal Jory) (fancies Jory toyBoat)
    (beat Jory fishMarket) (beat Jory mudflats) (minds Jory meddling) (intends Jory (not (jailed Jory)))
    (at-ebb Jory fishMarket) (at-flood Jory fishMarket) (by-night Jory mudflats)

    (at Crake customQuay) (= (side Crake) lanterns) (owns Crake boathook) (has Crake boathook)
    (beat Crake customQuay) (beat Crake boatyard) (beat Crake mudflats)
    (minds Crake meddling) (intends Crake (not (jailed Crake)))
    (at-ebb Crake customQuay) (at-flood Crake boatyard) (by-night Crake wreck)

    (at Marl lighthouse) (= (side Marl) lanterns) (owns Marl cord) (at cord lighthouse) (fancies Marl loveLetter)
    (beat Marl lighthouse) (beat Marl cliff) (beat Marl cave) (beat Marl wreck)
    (minds Marl meddling) (intends Marl (not (jailed Marl)))
    (at-ebb Marl lighthouse) (at-flood Marl lighthouse) (by-night Marl cliff)

    ;; Gossips, who carry what they have seen to those who will mind

    (at Wat tavern) (credulous Wat) (confides Wat Pym) (confides Wat Hobb) (fancies Wat gullEggs)
    (at-ebb Wat tavern) (at-flood Wat pump) (by-night Wat tavern)

    (at Finch customHouse) (credulous Finch) (confides Finch Hobb) (fancies Finch almanac)
    (at-ebb Finch customHouse) (at-flood Finch customQuay) (by-night Finch inn)

    (at Dolly mansion) (credulous Dolly) (confides Dolly Roake) (fancies Dolly roses)
    (at-ebb Dolly mansion) (at-flood Dolly highStreet) (by-night Dolly mansion)

    (at Peg ragFair) (credulous Peg) (confides Peg Prewitt) (confides Peg Hobb) (fancies Peg pipe)
    (at-ebb Peg ragFair) (at-flood Peg fishQuay) (by-night Peg tannery)

    ;; Traders, and what they have for sale

    (at Moth ragFair) (= (side Moth) rooks) (fancies Moth wig)
    (at-ebb Moth ragFair) (at-flood Moth ragFair) (by-night Moth rookery)
    (owns Moth picklocks) (at picklocks ragFair) (= (price picklocks) 4)
    (owns Moth cassock) (at cassock ragFair) (= (price cassock) 3)
    (owns Moth pilotCoat) (at pilotCoat ragFair) (= (price pilotCoat) 4)
    (owns Moth fiddle) (at fiddle ragFair) (= (price fiddle) 2)
    (buys Moth watch) (buys Moth locket) (buys Moth doubloon) (buys Moth spyglass)

    (at Lisle highStreet) (= (side Lisle) parish) (fancies Lisle liniment)
    (at-ebb Lisle highStreet) (at-flood Lisle highStreet) (by-night Lisle terrace)
    (owns Lisle laudanum) (at laudanum highStreet) (= (price laudanum) 3)
    (owns Lisle snuff) (at snuff highStreet) (= (price snuff) 2)
    (owns Lisle almanac) (at almanac highStreet) (= (price almanac) 1)
    (buys Lisle samphire) (buys Lisle tea) (buys Lisle oranges)

    (at Annie tavern) (= (side Annie) lanterns) (fancies Annie falseLantern)
    (at-ebb Annie tavern) (at-flood Annie tavern) (by-night Annie cave)
    (owns Annie lace) (at lace tavern) (= (price lace) 6)
    (owns Annie tobacco) (at tobacco tavern) (= (price tobacco) 3)
    (owns Annie brandy) (at brandy cave) (= (price brandy) 5)
    (owns Annie tea) (at tea cave) (= (price tea) 4)
    (buys Annie lampOil) (buys Annie sailcloth)

    (at Bunce inn) (= (side Bunce) parish) (fancies Bunce candles)
    (owns Bunce pie) (at pie inn) (= (price pie) 1)
    (owns Bunce cheese) (at cheese inn) (= (price cheese) 2)
    (buys Bunce lace) (buys Bunce brandy) (buys Bunce oysters) (buys Bunce salt) (buys Bunce gullEggs)

    (at Yeo boatyard) (= (side Yeo) navy) (fancies Yeo driftwood)
    (at-ebb Yeo boatyard) (at-flood Yeo boatyard) (by-night Yeo tavern)
    (owns Yeo salt) (at salt boatyard) (= (price salt) 1)
    (owns Yeo candles) (at candles boatyard) (= (price candles) 1)
    (owns Yeo oilskins) (at oilskins boatyard) (= (price oilskins) 3)
    (buys Yeo tobacco) (buys Yeo shipsBell) (buys Yeo sextant) (buys Yeo cheese) (buys Yeo snuff)

    (= (worth lace) 24) (= (worth brandy) 26) (= (worth tea) 18) (= (worth tobacco) 9)
    (= (worth watch) 7) (= (worth locket) 4) (= (worth doubloon) 9) (= (worth spyglass) 5)
    (= (worth shipsBell) 12) (= (worth sextant) 8) (= (worth oysters) 4) (= (worth salt) 4) (= (worth cheese) 5)
    (= (worth snuff) 5) (= (worth samphire) 4) (= (worth gullEggs) 3) (= (worth oranges) 3) (= (worth lampOil) 5)
    (= (worth sailcloth) 4)

    ;; Everyone else

    (at Kit gaol) (jailed Kit) (fancies Kit oranges) (intends Kit (at Kit fishQuay))
    (at Judge lodgings) (fancies Judge falseLantern)
    (at-ebb Judge lodgings) (at-flood Judge lodgings) (by-night Judge assembly)
    (at Oake mansion) (has Oake pardon) (fancies Oake oysters)
    (at Mudge tavern) (has Mudge gaolKey)
    (at Pip almshouse) (has Pip deposition) (fancies Pip toyBoat)
    (at-ebb Pip almshouse) (at-flood Pip almshouse) (by-night Pip chapel)
    (at Parson chapel) (= (side Parson) parish) (fancies Parson shipsBell)
    (at-ebb Parson chapel) (at-flood Parson churchyard) (by-night Parson chapel)
    (at Skipper fishQuay) (= (side Skipper) navy) (fancies Skipper sextant)
    (intends Skipper (not (drowned hero)))
    (at Fauve assembly) (fancies Fauve fiddle) (at-ebb Fauve assembly) (at-flood Fauve gardens) (by-night Fauve inn)
    (at Tibbs tannery) (fancies Tibbs dice) (at-ebb Tibbs tannery) (at-flood Tibbs market) (by-night Tibbs ropewalk)

    ;; What is lying about

    (locked-up ledger) (owns Oake livery) (at livery mansion) (owns Judge wig) (at wig lodgings)
    (at roses gardens) (at fan terrace) (at hymnal chapel) (at loveLetter churchyard) (at spectacles almshouse)
    (at ribbon gate) (at dice inn) (at rags tannery) (at kitten pump) (at gullEggs cliff) (at medal barracks)
    (at oranges customQuay) (at parrot rookery) (at lampOil lighthouse) (at spyglass battery) (at pipe mole)
    (at liniment navyStairs) (at oysters mudflats) (at samphire mudflats) (at sailcloth ropewalk) (at toyBoat ropewalk)
    (at falseLantern cave) (at sextant cliff) (at shipsBell wreck) (at doubloon wreck) (at driftwood wreck))

  (:goal (or (jailed hero) (pressed hero) (pilloried hero) (robbed hero) (drowned hero))))
