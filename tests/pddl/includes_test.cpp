#include <filesystem>
#include <fstream>
#include <random>

#include "planner/pddl/diagnostic_sink.hpp"
#include "planner/pddl/unsaved_files.hpp"
#include "tests/pddl/fixture.hpp"

namespace agley::pddl {
namespace {

class Includes : public testing::Test {
 protected:
  Includes() { write("problem.pddl", "(define (problem p) (:goal ()))"); }
  ~Includes() override { std::filesystem::remove_all(home); }

  void write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << text;
  }

  Description read(const std::string& sections) const {
    write("domain.pddl", "(define (domain d)\n" + sections + ")");
    Diagnostics warnings;
    return read_description(read_source(folder / "domain.pddl"), read_source(folder / "problem.pddl"), warnings,
                            Strictness::Strict);
  }

  Lines errors(const std::string& sections) const {
    Lines lines;
    try {
      read(sections);
    } catch (const InputError& error) {
      for (const Diagnostic& each : error.diagnostics()) lines.push_back(brief(each.place) + " " + each.message);
    }
    return lines;
  }

  std::filesystem::path home =
      std::filesystem::path(testing::TempDir()) / ("agley-includes-" + std::to_string(std::random_device()()));
  std::filesystem::path folder = home / "world";
};

TEST_F(Includes, TakeEachFileOnceAndBeforeItsIncluder) {
  write("rules/day time.pddl", R"((:include "../base.pddl") (:action work) (:functions (hour) - integer))");
  write("rules/night.pddl", R"((define (domain any) (:action sleep) (:include "./../base.pddl" "empty.pddl")))");
  write("rules/empty.pddl", "; nothing yet");
  write("base.pddl", "\xEF\xBB\xBF(:action wait)\r\n(:functions (hour) - integer)");
  const Description world = read(R"((:action own) (:include "rules/night.pddl" "rules/day time.pddl" "base.pddl"))");
  EXPECT_THAT(names_of(world.actions), ElementsAre("wait", "sleep", "work", "own"));
  EXPECT_EQ(world.included.size(), 4);
}

TEST_F(Includes, LeaveEachErrorAndFactInItsOwnFile) {
  write("a.pddl", "(:predicates (wet) (dry))\n(:init (wet))");
  write("b.pddl", "\n\n(:init (dry))");
  const Description world = read(R"((:include "a.pddl" "b.pddl"))");
  EXPECT_EQ(brief(world.place_of_initial(world.initial[0])), "a.pddl:2:8");
  EXPECT_EQ(brief(world.place_of_initial(world.initial[1])), "b.pddl:3:8");

  write("b.pddl", "(:action a :effect (wett))\n(:functions (f) - integer)");
  EXPECT_THAT(errors(R"((:include "a.pddl" "b.pddl") (:action a) (:functions (f)))"),
              ElementsAre(HasSubstr("defined twice (see b.pddl:1:10)"), HasSubstr("declared twice"),
                          R"(b.pddl:1:21 unknown predicate "wett"; did you mean "wet"?)"));
  write("b.pddl", "(:action a\n  :effect (and (wet)\n  :agents ())\n(:action b)");
  EXPECT_THAT(errors(R"((:include "a.pddl" "b.pddl"))"), ElementsAre(HasSubstr("b.pddl:2:11 a \")\" is missing")));
  write("b.pddl", "(:action a :effect (wet))\n  :agents ())");
  EXPECT_THAT(errors(R"((:include "a.pddl" "b.pddl"))"), ElementsAre(HasSubstr("b.pddl:1:25 there is one \")\"")));
}

TEST_F(Includes, RefuseACircle) {
  write("a.pddl", R"((:include "b.pddl"))");
  write("b.pddl", R"((:include "a.pddl" "domain.pddl"))");
  EXPECT_THAT(errors(R"((:include "a.pddl"))"),
              ElementsAre("b.pddl:1:11 a file cannot include itself: a.pddl -> b.pddl -> a.pddl",
                          HasSubstr("domain.pddl -> a.pddl -> b.pddl -> domain.pddl")));
}

TEST_F(Includes, RefuseABadPathAndSayNothingOfTheNamesThatItHides) {
  write("../outside.pddl", "(:predicates (wet))");
  write("../world2/a.pddl", "(:predicates (wet))");
  std::filesystem::create_symlink(home / "outside.pddl", folder / "link.pddl");
  std::filesystem::create_directory(folder / "folder.pddl");
  for (const auto& [written, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {R"("../outside.pddl")", "outside the world's folder"},
           {R"("../world2/a.pddl")", "outside the world's folder"},
           {R"("link.pddl")", "outside the world's folder"},
           {'"' + (home / "outside.pddl").string() + '"', "cannot be absolute"},
           {R"("rules\a.pddl")", "between folders"},
           {R"("world.json")", R"(ends in ".pddl")"},
           {R"("gone.pddl")", "there is no file"},
           {R"("folder.pddl")", "it is a folder"},
           {R"("a.pddl)", "no closing quotation mark"},
           {"rules/a.pddl", "goes in quotation marks"},
           {"sorcery", R"(the library has no "sorcery")"},
           {"(a)", "not a list"}}) {
    EXPECT_THAT(errors("(:include " + written + ") (:init (wet))"),
                ElementsAre(testing::AllOf(HasSubstr("domain.pddl:2:11"), HasSubstr(message))));
  }
  EXPECT_THAT(errors("(:include)"), ElementsAre(HasSubstr("expected what to include")));
}

TEST_F(Includes, HaveLimits) {
  for (std::size_t index = 0; index <= kMaxIncludedFiles; ++index) write(std::to_string(index) + ".pddl", "");
  EXPECT_THAT(errors(repeated(R"((:include "#.pddl"))", kMaxIncludedFiles)), IsEmpty());
  EXPECT_THAT(errors(repeated(R"((:include "#.pddl"))", kMaxIncludedFiles + 1)),
              ElementsAre(HasSubstr("limit of 256")));
  for (std::size_t index = 0; index < kMaxIncludeDepth; ++index) {
    write(std::to_string(index) + ".pddl", "(:include \"" + std::to_string(index + 1) + ".pddl\")");
  }
  EXPECT_THAT(errors(R"((:include "1.pddl"))"), IsEmpty());
  EXPECT_THAT(errors(R"((:include "0.pddl"))"), ElementsAre(HasSubstr("limit of 16")));
}

TEST_F(Includes, SeeAnEditorsBuffers) {
  write("a.pddl", "(:action saved)");
  const UnsavedFiles::Texts texts{{folder / "a.pddl", source_of("(:action edited)", (folder / "a.pddl").string())},
                                  {folder / "b.pddl", source_of("(:action new)", (folder / "b.pddl").string())}};
  {
    const UnsavedFiles unsaved(texts);
    EXPECT_THAT(names_of(read(R"((:include "a.pddl" "b.pddl"))").actions), ElementsAre("edited", "new"));
  }
  EXPECT_THAT(names_of(read(R"((:include "a.pddl"))").actions), ElementsAre("saved"));
}

}  // namespace
}  // namespace agley::pddl
