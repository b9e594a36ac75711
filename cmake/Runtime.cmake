# Lays out share/cxxtract in the build tree as it is when installed, since the tool looks for it
# beside its own folder.
set(CXXTRACT_DATA "${PROJECT_BINARY_DIR}/share/cxxtract")
file(MAKE_DIRECTORY "${CXXTRACT_DATA}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/stubgen/support" "${CXXTRACT_DATA}/support" SYMBOLIC)

if(NOT CXXTRACT_JDK OR NOT EXISTS "${CXXTRACT_JDK}/bin/javac")
  execute_process(COMMAND "${PROJECT_SOURCE_DIR}/scripts/find-jdk"
    OUTPUT_VARIABLE jdk OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT jdk)
    message(FATAL_ERROR "cxxtract needs a JDK 25 or newer. Install one and set JAVA_HOME to it.")
  endif()
  set(CXXTRACT_JDK "${jdk}" CACHE PATH "The JDK that compiles the runtime" FORCE)
endif()

set(runtime_root "${PROJECT_SOURCE_DIR}/binder-runtime/src/main/java")
set(runtime_work "${PROJECT_BINARY_DIR}/runtime")
file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS "${runtime_root}/*.java")
list(JOIN runtime_sources "\"\n\"" runtime_list)
file(CONFIGURE OUTPUT "${runtime_work}/sources.txt" CONTENT "\"@runtime_list@\"\n" @ONLY)

set(quick_jvm -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC)
set(jar "${CXXTRACT_JDK}/bin/jar" ${quick_jvm} --create --date=1980-02-01T00:00:00Z)
add_custom_command(
  OUTPUT "${CXXTRACT_DATA}/cxxtract-runtime.jar"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf classes
  # Concatenation through invokedynamic would add tens of milliseconds to a program's first call.
  COMMAND "${CXXTRACT_JDK}/bin/javac" ${quick_jvm} --release 25 -encoding UTF-8 -g -parameters
    -XDstringConcat=inline --module-version ${PROJECT_VERSION} -d classes @sources.txt
  # Inflating its classes would add milliseconds more.
  COMMAND ${jar} --no-compress --file "${CXXTRACT_DATA}/cxxtract-runtime.jar" -C classes .
  DEPENDS ${runtime_sources} "${runtime_work}/sources.txt"
  WORKING_DIRECTORY "${runtime_work}"
  COMMENT "Building cxxtract-runtime.jar"
  VERBATIM)
add_custom_target(runtime ALL DEPENDS "${CXXTRACT_DATA}/cxxtract-runtime.jar")
