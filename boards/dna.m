9 8
A
        
        
        
        
        
        
        
        
        
gravity: on
players: ACGT
about: Four players drop the letters of DNA. Somebody has to block: will it be you?
