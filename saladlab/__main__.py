from saladlab.cli import main

main(prog_name="saladlab")
