;                 strongroom
;                     |
;          chapel  cellar  hall
;                \    |    /
;      kitchen -- courtyard -- barracks
;                 /   |    \
;             wall   gate   drain
;              /      |      \
;          barn -- village -- riverbank

(define (problem charter)
  (:domain keep)

  (:objects hero - adventurer
            Christov Jalek porter cook priest ferryman - local
            captain - officer
            village barn riverbank gate courtyard hall kitchen chapel barracks cellar strongroom - place
            sword rope ledger iron-key spare-key charter - item)

  (:init
    (path village barn) (path barn village)
    (path village riverbank) (path riverbank village)
    (path village gate) (path gate village)
    (path courtyard hall) (path hall courtyard)
    (path courtyard kitchen) (path kitchen courtyard)
    (path courtyard chapel) (path chapel courtyard)
    (path courtyard barracks) (path barracks courtyard)
    (path courtyard cellar) (path cellar courtyard)
    (path strongroom cellar)
    (wall barn courtyard) (wall courtyard barn)
    (drain riverbank courtyard) (drain courtyard riverbank)
    (within-walls courtyard) (within-walls hall) (within-walls kitchen) (within-walls chapel)
    (within-walls barracks) (within-walls cellar) (within-walls strongroom)

    (alive hero) (at hero village) (has hero sword) (= (gold hero) 3)
    (intends hero (and (has hero charter) (at hero village)))

    (alive Christov) (at Christov hall) (has Christov iron-key)
    (reasonable Christov) (venal Christov) (timid Christov)
    (alive Jalek) (at Jalek hall) (reasonable Jalek)
    (alive porter) (at porter gate) (reasonable porter) (venal porter) (timid porter)
    (alive cook) (at cook kitchen) (reasonable cook) (venal cook)
    (alive priest) (at priest chapel) (reasonable priest)
    (alive ferryman) (at ferryman riverbank) (has ferryman rope) (reasonable ferryman) (venal ferryman)
    (alive captain) (at captain barracks) (venal captain)

    (lies charter strongroom) (hidden ledger cellar) (hidden spare-key chapel))

  (:goal (jailed hero)))
