import sys

from referee.sdk.main import main

main(sys.argv[1:])
