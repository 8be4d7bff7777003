// A morning in the example world `cove`. The words are ink's, and what is true is agley's.

EXTERNAL holds(fact)
EXTERNAL can(action)
EXTERNAL wants(who)
EXTERNAL reason(who)

{not holds("(at Wenna cottages)"):
    Wenna's door is shut, and her nets are gone.
    -> END
}
Wenna is at her door, with a net over one shoulder.

- (talk)
* {wants("Wenna") != ""} ["Where are you off to?"]
    {wants("Wenna") == "(at Wenna quay)": "The quay. Nets don't mend themselves."|"Never you mind."}
    ({reason("Wenna")})
* {can("(confide hero Wenna cottages)")} ["There's a boat coming tonight."]
    You tell her about the keg. # report: (confide hero Wenna cottages)
* {holds("(on-watch Wenna)")} ["And the constable?"]
    {holds("(has-flask Wenna)"): She pats her flask. "Leave him to me."|"My flask is dry. Take the cliff."}
+ ["Good day."]
    {holds("(on-watch Wenna)"): "Until dark," she says.|She gives you a long look.}
    -> END
- -> talk

// Inky has no game to ask, so it calls these instead.

=== function holds(fact)
~ return true

=== function can(action)
~ return true

=== function wants(who)
~ return "(at Wenna quay)"

=== function reason(who)
~ return "Here is her reason."
