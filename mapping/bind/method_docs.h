// What a method tells its reader, beside the header's comment.
#pragma once

#include "mapping/forms/form.h"

namespace cxxtract {

/// Adds the C++ types, and what sets this form apart from the others.
void documentMethod(const Form& form, JavaMethod& method);

/// Drops the annotations that only the binder reads.
void keepNullability(Annotations& annotations);

}  // namespace cxxtract
