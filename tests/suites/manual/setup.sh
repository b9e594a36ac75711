# The recipe for mocking names it.
MOCKITO=$(jars mockito)
export MOCKITO
