# Records the README's pictures. From the top of the project, with bingo on the PATH:
#     vhs assets/demo.tape

Output assets/demo.gif
Require bingo

Set Shell bash
Set FontFamily "DejaVu Sans Mono"
Set FontSize 16
Set LetterSpacing 0
Set LineHeight 1
Set Width 860
Set Height 510
Set Padding 16
Set Framerate 15
Set TypingSpeed 90ms

Hide
Type@1ms "export XDG_STATE_HOME=$(mktemp -d); cards='--seed 7 --name1 Ann --card1 random'; duel=$cards' --name2 Bob --card2 random'; "
Type@1ms "bingo duel $duel; bingo duel $duel --pick; bingo duel $cards --five-lines --computer normal; bingo; "
Type@1ms "bingo strips --view --series 482113; bingo hall --series 482113 --count 40 --seed 11"
Enter
Wait+Screen /draw 0/
Space@50ms 5
Sleep 500ms
Show

Sleep 1s
Space@900ms 8
Sleep 500ms
Screenshot assets/classic.png
Space@900ms 4
Sleep 3s

Hide
Ctrl+C
Wait+Screen /Ann's turn/
Left
Enter
Sleep 400ms
Right
Enter
Sleep 400ms
Left
Enter
Sleep 400ms
Right
Enter
Sleep 400ms
Left
Enter
Sleep 400ms
Right
Enter
Sleep 400ms
Left
Enter
Sleep 400ms
Right
Enter
Sleep 400ms
Sleep 500ms
Show
Sleep 1s
Screenshot assets/pick.png
Sleep 2s

Hide
Ctrl+C
Wait+Screen /Five lines/
Type "37 "
Sleep 1200ms
Type "31 "
Sleep 1200ms
Type "40 "
Sleep 1200ms
Type "34 "
Sleep 1200ms
Type "33 "
Sleep 1200ms
Type "22 "
Sleep 1200ms
Type "15"
Show
Sleep 1s
Screenshot assets/five-lines.png
Sleep 2s

Hide
Ctrl+C
Wait+Screen /Seeded card/
Show
Sleep 1s
Screenshot assets/home.png
Sleep 1s

Hide
Ctrl+C
Wait+Screen /· Strips/
Show
Sleep 1s
Screenshot assets/strips.png
Sleep 1s

Hide
Enter
Type@120ms "dddddddddddddddddddddddddddddddddd"
Sleep 2s
Show
Sleep 1s
Screenshot assets/solo.png
Sleep 2s

Hide
Ctrl+C
Wait+Screen /· Hall/
Space@500ms 27
Sleep 500ms
Show
Space@1s
Screenshot assets/hall.png
Sleep 2s
