target_precompile_headers(cli PRIVATE <nlohmann/json.hpp> <spdlog/spdlog.h>)
