# ./dev prepare              Install now the Debian packages that the tests would ask for
need_packages_of tests/{unit,fixtures,suites}/*/
