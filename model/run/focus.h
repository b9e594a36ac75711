// Which declaration each thread is working on, for the message of a run that has to give up.
#pragma once

#include <string>
#include <string_view>

#include "model/basics.h"

namespace cxxtract {

/// It holds until this thread names another, drops it or ends. Either part may be empty.
void focusOn(std::string_view declaration, const Position& position);

void dropFocus();

/// Of the thread that has been at its declaration for longest: `ns::f (a.h:3)`, or nothing.
std::string oldestFocus();

}  // namespace cxxtract
