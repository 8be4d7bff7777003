(define (problem dinner-at-harrowmere)
  (:domain manor)
  (:objects Guest - visitor
            Colonel Violet James Honoria Crane Pell - resident
            brandy tea cigars novel chocolates locket - item
            affair debts morphine gaol disgrace - secret)

  (:init
    (before-midnight)

    (has Guest cigars) (has Guest novel) (has Guest chocolates) (about disgrace Guest) (knows Guest disgrace)
    (drinkable brandy) (alcoholic brandy) (full brandy) (drinkable tea) (full tea) (mislaid locket)

    ; The Colonel, who came home from the war to a funeral that was already over.
    (proud Colonel) (plain-spoken Colonel) (unforgiving Colonel) (grieving Colonel)
    (prizes Colonel cigars) (prizes Colonel locket) (looks-to Colonel Violet)
    (minds Colonel James) (minds Colonel Honoria)
    (about debts Colonel) (news-to debts Violet) (news-to debts Pell)
    (knows Colonel debts) (knows Colonel affair)
    (= (friendship Colonel Guest) 28) (= (trust Colonel Guest) 35)
    (= (friendship Colonel Violet) 70) (= (friendship Colonel James) 15) (= (friendship Colonel Honoria) 25)
    (= (trust Colonel Violet) 45) (= (trust Colonel James) 10) (= (trust Colonel Honoria) 50)

    ; Violet, his daughter.
    (romantic Violet) (jealous Violet) (dating Violet James)
    (prizes Violet novel) (prizes Violet locket) (looks-to Violet Crane)
    (minds Violet James) (minds Violet Colonel) (minds Violet Honoria)
    (about affair Violet) (news-to affair Honoria) (knows Violet affair)
    (= (friendship Violet Guest) 30) (= (trust Violet Guest) 30) (= (romance Violet Guest) 10)
    (= (friendship Violet James) 70) (= (trust Violet James) 60) (= (romance Violet James) 60)
    (= (friendship Violet Colonel) 20) (= (friendship Violet Honoria) 45)
    (= (trust Violet Colonel) 25) (= (trust Violet Honoria) 70)

    ; James, the stable boy.
    (romantic James) (plain-spoken James) (dating James Violet)
    (prizes James chocolates) (looks-to James Crane) (minds James Violet)
    (about gaol James) (news-to gaol Violet) (knows James gaol) (knows James affair)
    (= (friendship James Guest) 30) (= (trust James Guest) 30) (= (romance James Guest) 10)
    (= (friendship James Violet) 80) (= (trust James Violet) 60) (= (romance James Violet) 70)
    (= (trust James Honoria) 35)

    ; Aunt Honoria, the Colonel's sister, who wrote the invitation.
    (vain Honoria) (scheming Honoria)
    (prizes Honoria chocolates) (prizes Honoria locket) (looks-to Honoria Colonel) (minds Honoria Pell)
    (knows Honoria debts)
    (= (friendship Honoria Guest) 35) (= (trust Honoria Guest) 28)
    (= (friendship Honoria Violet) 65) (= (friendship Honoria Pell) 20) (= (trust Honoria Pell) 40)

    ; Mrs Crane, the housekeeper, who has all the keys.
    (unforgiving Crane) (plain-spoken Crane)
    (prizes Crane novel) (looks-to Crane Pell) (minds Crane James) (minds Crane Violet)
    (knows Crane affair) (knows Crane debts) (knows Crane morphine)
    (= (friendship Crane Guest) 28) (= (trust Crane Guest) 32)
    (= (friendship Crane Violet) 25) (= (friendship Crane James) 20) (= (trust Crane Honoria) 55)

    ; Dr Pell, who signs the certificates.
    (vain Pell) (indiscreet Pell) (thirsty Pell)
    (prizes Pell cigars) (looks-to Pell Honoria) (minds Pell Crane)
    (about morphine Pell) (news-to morphine Honoria) (knows Pell morphine) (knows Pell gaol)
    (= (friendship Pell Guest) 35) (= (trust Pell Guest) 30)
    (= (friendship Pell Colonel) 65) (= (friendship Pell Crane) 20) (= (trust Pell Honoria) 45))

  ; What a story works towards, once someone has a grudge.
  (:goal (locked-in Guest)))
