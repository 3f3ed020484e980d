from aidcard.cli import main

main(prog_name="aidcard")
