# ./dev golden               Update the expected outputs in tests/golden; review them with git diff
UPDATE_GOLDEN=1 ./dev test golden
