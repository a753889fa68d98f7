7 9
x
         
         
         
         
         
         
         
gravity: on
players: xoz
about: Three players, so two others move before your threat comes round again.
