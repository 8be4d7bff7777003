// Advice as indented lines, for a terminal.
#pragma once

#include <string>

#include "protocol/events/advice.hpp"

namespace agley::cli {

std::string prose_of(const protocol::Diagnosis& diagnosis);
std::string prose_of(const protocol::WhyAnswer& answer);

}  // namespace agley::cli
