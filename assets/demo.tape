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
Type@1ms "export XDG_STATE_HOME=$(mktemp -d); duel='bingo duel --seed 7 --name1 Ann --name2 Bob --card1 random --card2 random'; "
Type@1ms "$duel; $duel --pick; bingo strips --view --series 482113; bingo hall --series 482113 --count 40 --seed 11"
Enter
Wait+Screen /draw 0/
Space@50ms 5
Sleep 500ms
Show

Sleep 1s
Space@900ms 12
Sleep 3s

Hide
Type "q"
Wait+Screen /picks one/
Type "a d a d a d a d a d a"
Sleep 500ms
Show
Sleep 1s
Screenshot assets/pick.png
Sleep 2s

Hide
Ctrl+C
Wait+Screen /Strips/
Enter
Space@50ms 34
Sleep 2s
Show
Sleep 1s
Screenshot assets/solo.png
Sleep 2s

Hide
Type "q"
Wait+Screen /Hall/
Space@500ms 27
Sleep 500ms
Show
Space@1s
Screenshot assets/hall.png
Sleep 2s
