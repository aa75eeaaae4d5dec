from pi_app.cli import main

main(prog_name="wondertable")
