15 15
x
               
               
               
               
               
               
               
               
               
               
               
               
               
               
               
connect: 5
about: Five in a row anywhere on a wide open board.
