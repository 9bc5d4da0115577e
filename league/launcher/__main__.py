from league.launcher.starting import main

main()
