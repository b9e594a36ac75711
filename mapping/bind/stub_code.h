// The stub of a form.
#pragma once

#include <string>

#include "mapping/forms/form.h"

namespace cxxtract {

enum class Catching : std::uint8_t { AsTheLanguageDoes, InC };

/// Whether the stub's last slot is the memory for its result.
bool hasResultSlot(const Form& form);

/// `expression` is one of the operation's. Returns the name of the piece, which is only offered.
std::string offerStub(PlanBuilder& builder, const Form& form, const std::string& expression,
                      Catching catching = Catching::AsTheLanguageDoes);

}  // namespace cxxtract
