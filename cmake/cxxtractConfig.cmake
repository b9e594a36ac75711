# cxxtract_add_binding(NAME TARGET library HEADERS header...
#   [PACKAGE package] [CONFIG file] [OUTPUT_DIRECTORY folder] [BUNDLE]
#   [IMPORTS jar...] [OPTIONS option...])
#
# Adds the target NAME_binding, which makes NAME.jar, and sets NAME_JAR to that file.

cmake_policy(VERSION 3.21...3.25)

get_filename_component(_cxxtract_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(cxxtract_RUNTIME_JAR "${_cxxtract_prefix}/share/cxxtract/cxxtract-runtime.jar")
if(NOT TARGET cxxtract::cxxtract)
  add_executable(cxxtract::cxxtract IMPORTED GLOBAL)
  set_target_properties(cxxtract::cxxtract PROPERTIES
    IMPORTED_LOCATION "${_cxxtract_prefix}/bin/cxxtract")
endif()
unset(_cxxtract_prefix)

# Appends to `arguments` and `depends` what it takes to link an item, and what that links in turn.
function(_cxxtract_link item)
  string(REGEX REPLACE "^\\$<(LINK_ONLY|BUILD_INTERFACE):(.*)>$" "\\2" item "${item}")
  if(item IN_LIST seen OR item MATCHES "^(::@|\\$<INSTALL_INTERFACE:)")
    return()
  endif()
  list(APPEND seen "${item}")
  if(TARGET "${item}")
    get_target_property(aliased "${item}" ALIASED_TARGET)
    if(aliased)
      set(item "${aliased}")
    endif()
    get_target_property(type "${item}" TYPE)
    get_target_property(imported "${item}" IMPORTED)
    if(type STREQUAL "OBJECT_LIBRARY")
      if(item STREQUAL arg_TARGET)
        message(FATAL_ERROR "cxxtract_add_binding: make ${item} a STATIC or SHARED library.")
      endif()
    elseif(NOT type STREQUAL "INTERFACE_LIBRARY")
      list(APPEND arguments "--library=$<TARGET_FILE:${item}>")
      list(APPEND depends "${item}")
    endif()
    if(NOT imported AND type MATCHES "STATIC|OBJECT")
      # Its code becomes part of the stub library.
      set_target_properties("${item}" PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    get_property(items TARGET "${item}" PROPERTY INTERFACE_LINK_LIBRARIES)
    foreach(next IN LISTS items)
      _cxxtract_link("${next}")
    endforeach()
  elseif(item MATCHES "^-")
    list(APPEND arguments "--link-flag=${item}")
  else()
    list(APPEND arguments "$<$<BOOL:${item}>:--library=${item}>")
  endif()
  foreach(variable IN ITEMS arguments depends seen)
    set(${variable} "${${variable}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Appends OPTION=VALUE to `arguments` for each value of the target's property.
function(_cxxtract_forward option property)
  set(values "$<TARGET_PROPERTY:${arg_TARGET},${property}>")
  list(APPEND arguments "$<$<NOT:$<STREQUAL:${values},>>:${option}=$<JOIN:${values},$<SEMICOLON>${option}=>>")
  set(arguments "${arguments}" PARENT_SCOPE)
endfunction()

function(cxxtract_add_binding name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "BUNDLE" "TARGET;PACKAGE;CONFIG;OUTPUT_DIRECTORY"
    "HEADERS;IMPORTS;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT TARGET "${arg_TARGET}" OR NOT (arg_HEADERS OR arg_CONFIG))
    message(FATAL_ERROR "Usage: cxxtract_add_binding(NAME TARGET library HEADERS header...)")
  endif()
  set(output "${name}-java")
  if(arg_OUTPUT_DIRECTORY)
    set(output "${arg_OUTPUT_DIRECTORY}")
  endif()
  get_filename_component(output "${output}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${name}_binding.d")

  set(arguments ${arg_HEADERS} "--name=${name}" "--output=${output}" "--depfile=${depfile}")
  set(depends "")
  set(seen "")
  _cxxtract_forward(--include-dir INTERFACE_INCLUDE_DIRECTORIES)
  _cxxtract_forward(--define-macro INTERFACE_COMPILE_DEFINITIONS)
  _cxxtract_forward(--flag INTERFACE_COMPILE_OPTIONS)
  _cxxtract_forward(--library-dir INTERFACE_LINK_DIRECTORIES)
  _cxxtract_link("${arg_TARGET}")
  get_target_property(standard "${arg_TARGET}" CXX_STANDARD)
  if(standard)
    list(APPEND arguments "--std=c++${standard}")
  endif()
  if(arg_PACKAGE)
    list(APPEND arguments "--target-package=${arg_PACKAGE}")
  endif()
  if(arg_CONFIG)
    list(APPEND arguments "--config=${arg_CONFIG}")
  endif()
  foreach(jar IN LISTS arg_IMPORTS)
    list(APPEND arguments "--import=${jar}")
    list(APPEND depends "${jar}")
    # Without this, Make could run the other binding's rule twice at once.
    get_filename_component(other "${jar}" NAME_WLE)
    if(TARGET ${other}_binding)
      list(APPEND depends ${other}_binding)
    endif()
  endforeach()
  if(arg_BUNDLE)
    list(APPEND arguments --bundle)
  endif()

  add_custom_command(OUTPUT "${output}/${name}.jar"
    COMMAND cxxtract::cxxtract ${arguments} ${arg_OPTIONS}
    DEPENDS cxxtract::cxxtract ${depends}
    DEPFILE "${depfile}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Binding ${arg_TARGET} for Java"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name}_binding ALL DEPENDS "${output}/${name}.jar")
  set(${name}_JAR "${output}/${name}.jar" PARENT_SCOPE)
endfunction()
