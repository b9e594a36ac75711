# ./dev package              Make a Debian package in build/
need_packages dpkg-dev file
build
cpack --config build/CPackConfig.cmake -B build
