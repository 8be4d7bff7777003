// A sentence for an action that has no text. Each parameter gets a semantic role, from its name, its type and the verb,
// and each role has its preposition and its place in the sentence.
#include <algorithm>
#include <cstdint>
#include <ranges>

#include "planner/text/english.hpp"
#include "planner/text/plain.hpp"

namespace agley::text {
namespace {

// In the order of a sentence.
enum class Role : std::uint8_t { Object, Source, Recipient, Prepositional, Instrument, Place, Purpose, Open };

// Each word of these has a space on either side.
constexpr std::string_view kPlaceWords =
    " area building city here house land loc locale location place region room site spot there town where zone ";
constexpr std::string_view kVictimWords = " enemy foe patient prey prisoner suspect target victim whom ";
constexpr std::string_view kToolWords = " instrument means payment tool weapon ";
constexpr std::string_view kSourceWords = " giver lender origin owner seller source start ";
constexpr std::string_view kRecipientWords = " buyer dest destination listener receiver recipient ";
constexpr std::string_view kVerbsOfGiving =
    " bring deliver feed give hand lend offer pass pay present return reveal sell send show teach throw trade ";
constexpr std::string_view kVerbsOfTaking = " borrow buy collect fetch get grab loot receive snatch steal take ";
constexpr std::string_view kVerbsOfMotion =
    " come crawl creep drive flee fly go hurry journey march move return ride row run sail sneak swim travel walk ";
constexpr std::string_view kVerbsOfPlaces =
    " besiege build burn clean climb close cross enter exit explore guard leave lock open patrol raid reach search "
    "unlock visit watch ";
constexpr std::string_view kVerbsOfSpeech = " chat complain confess gossip lie listen pray speak talk whisper ";

bool is_listed(std::string_view list, const std::string& word) {
  return list.find(' ' + word + ' ') != std::string_view::npos;
}

struct Participant {
  std::size_t parameter = 0;
  Role role = Role::Open;
  std::string preposition;
  bool is_character = false;
};

class SentenceGuesser {
 public:
  SentenceGuesser(const pddl::Description& description, const pddl::Schema& action)
      : description_(description), action_(action), words_(lower_case_words(action.name)), verb_(base_form(words_[0])) {
    for (std::size_t parameter = 0; parameter < action.parameters.size(); ++parameter) {
      participants_.push_back(cast(parameter));
    }
  }

  Template guess() && {
    const bool has_subject = write_subject();
    has_subject ? sentence_.add_words(" ").add_verb(verb_) : sentence_.add_words(words_[0]);
    for (const std::string& word : std::span(words_).subspan(1)) sentence_.add_words(" " + word);
    if (is_listed(kVerbsOfMotion, verb_)) cast_route();
    const bool is_dangling = words_.size() > 1 && (is_preposition(words_.back()) || words_.back() == "up");
    if (is_dangling || (has_subject && words_.size() == 1)) cast_object(is_dangling);
    for (Participant& each : participants_) {
      if (each.role == Role::Open || (each.role == Role::Object && &each != object_)) cast_remaining(each);
    }
    write_participants();
    return std::move(sentence_.as_one_clause());
  }

 private:
  bool is_of_kind(pddl::TypeId type, std::string_view list) const {
    for (pddl::TypeId wider = 0; wider < description_.types.size(); ++wider) {
      if (description_.is_a(type, wider) && is_listed(list, pddl::lower_case(description_.types[wider].name)))
        return true;
    }
    return false;
  }

  // Whether some action has an agent of this type, or of a wider or narrower one.
  bool can_act(pddl::TypeId type) const {
    if (type == pddl::kObjectType) return false;
    return std::ranges::any_of(description_.actions, [&](const pddl::Schema& action) {
      return std::ranges::any_of(action.agents, [&](const pddl::Formula& agent) {
        if (agent.kind != pddl::Kind::Variable) return false;
        const pddl::TypeId actor = action.parameters[agent.index].type;
        return actor != pddl::kObjectType && (description_.is_a(type, actor) || description_.is_a(actor, type));
      });
    });
  }

  Participant cast(std::size_t parameter) const {
    const pddl::Variable& variable = action_.parameters[parameter];
    const std::string label = lower_case_words(bare_name(variable.name)).front();
    if (variable.type == pddl::kExpressionType) return {parameter, Role::Purpose, "so that"};
    if (label == "from" || is_listed(kSourceWords, label)) return {parameter, Role::Source, "from"};
    if (label == "to" || is_listed(kRecipientWords, label)) return {parameter, Role::Recipient, "to"};
    if (label == "at") return {parameter, Role::Place, "at"};
    if (is_preposition(label)) return {parameter, Role::Prepositional, label};
    if (is_listed(kVictimWords, label)) return {parameter, Role::Object, "", true};
    if (is_listed(kToolWords, label)) return {parameter, Role::Instrument, "with"};
    if (is_listed(kPlaceWords, label) || is_of_kind(variable.type, kPlaceWords)) return {parameter, Role::Place, "at"};
    return {parameter, Role::Open, "", can_act(variable.type)};
  }

  // A happening whose name is one verb befalls its first character.
  bool write_subject() {
    const pddl::Formula* agent = action_.agents.empty() ? nullptr : action_.agents.data();
    if (agent != nullptr && agent->kind != pddl::Kind::Variable) {
      sentence_.add_words(spaced(description_.objects[agent->index].name));
      return true;
    }
    if (agent == nullptr && (words_.size() > 1 || participants_.empty() || !participants_[0].is_character))
      return false;
    const std::size_t subject = agent == nullptr ? 0 : agent->index;
    participants_.erase(participants_.begin() + static_cast<std::ptrdiff_t>(subject));
    sentence_.add_name(subject);
    return true;
  }

  Participant* first_with(Role role, std::optional<bool> is_character = std::nullopt) {
    const auto found = std::ranges::find_if(participants_, [&](const Participant& each) {
      return each.role == role && each.is_character == is_character.value_or(each.is_character);
    });
    return found == participants_.end() ? nullptr : &*found;
  }

  // The last place is where the step leads, and one before it where it starts.
  void cast_route() {
    const bool has_places = first_with(Role::Place) != nullptr || first_with(Role::Recipient) != nullptr;
    for (auto& each : std::views::reverse(participants_)) {
      if (each.role != (has_places ? Role::Place : Role::Open)) continue;
      if (first_with(Role::Recipient) == nullptr) {
        each = {each.parameter, Role::Recipient, "to"};
      } else if (first_with(Role::Source) == nullptr) {
        each = {each.parameter, Role::Source, "from"};
      }
    }
  }

  bool moves_a_thing() const { return is_listed(kVerbsOfGiving, verb_) || is_listed(kVerbsOfTaking, verb_); }

  // `is_needed` after a preposition, as in "talk-to".
  void cast_object(bool is_needed) {
    if (!is_needed && is_listed(kVerbsOfSpeech, verb_)) return;
    object_ = moves_a_thing() ? first_with(Role::Open, false) : nullptr;
    if (object_ == nullptr) object_ = first_with(Role::Object);
    if (object_ == nullptr) object_ = first_with(Role::Open, true);
    if (object_ == nullptr) object_ = first_with(Role::Open);
    if (object_ == nullptr && !is_listed(kVerbsOfMotion, verb_)) object_ = first_with(Role::Instrument);
    if (object_ == nullptr && (is_needed || is_listed(kVerbsOfPlaces, verb_))) {
      object_ = first_with(Role::Recipient);
      if (object_ == nullptr) object_ = first_with(Role::Place);
    }
    if (object_ == nullptr && is_needed && !participants_.empty()) object_ = participants_.data();
    if (object_ != nullptr) *object_ = {object_->parameter, Role::Object};
  }

  void cast_remaining(Participant& each) {
    const bool is_told = is_listed(kVerbsOfSpeech, verb_);
    if (each.is_character && (is_told ? first_with(Role::Recipient) == nullptr : is_listed(kVerbsOfGiving, verb_))) {
      each = {each.parameter, Role::Recipient, verb_ == "chat" || verb_ == "gossip" ? "with" : "to"};
    } else if (each.is_character && is_listed(kVerbsOfTaking, verb_)) {
      each = {each.parameter, Role::Source, "from"};
    } else if (each.role == Role::Object) {
      each = {each.parameter, Role::Prepositional, "on"};
    } else if (is_told || verb_ == "tell" || verb_ == "ask" || verb_ == "warn") {
      each = {each.parameter, Role::Prepositional, "about"};
    } else {
      each = {each.parameter, Role::Instrument, verb_ == "rob" ? "of" : "with"};
    }
  }

  // Those with one preposition share it: "with sword and shield".
  void write_participants() {
    std::ranges::stable_sort(participants_, {}, &Participant::role);
    const std::string* previous = nullptr;
    for (const Participant& each : participants_) {
      if (previous != nullptr && *previous == each.preposition) {
        sentence_.add_words(" and");
      } else if (!each.preposition.empty()) {
        sentence_.add_words(" " + each.preposition);
      }
      sentence_.add_words(" ").add_name(each.parameter);
      previous = &each.preposition;
    }
  }

  const pddl::Description& description_;
  const pddl::Schema& action_;
  std::vector<std::string> words_;
  std::string verb_;
  std::vector<Participant> participants_;
  Participant* object_ = nullptr;
  Template sentence_;
};

}  // namespace

Template plain_action(const pddl::Description& description, const pddl::Schema& action) {
  return SentenceGuesser(description, action).guess();
}

}  // namespace agley::text
