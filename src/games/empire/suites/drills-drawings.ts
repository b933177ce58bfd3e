// drills-scene.ts explains the marks.

/** A capital with some land, and room for colonies. */
export const YOUNG_REALM = `
                    .
                 .t    .
              .     .     n
           .     .     n     .g
        .     .     .     .g    n
     .g    .     .t    .     ^     .
  .     .     no    ^     .t    .     .
     n     .g    no    n     .g    no
  n     .t    n     ^     .     .     .
     .     .+    .     n     n     .
  n     n+    .+    .     .t    no    .t
     .t+   n+    .     .     .     .
  .     0     .+    .g    .     1     n
     .+    .+    .t    n     .     .
  .     .g+   no+   .     n     .     .
     n     ^+    no    .     .     n
  n     n     .     no    n     .     n
     .     .     n     ^     .     n
  n     .     .     .g    n     .     .
     n     .g    n     .g    n     no
        .g    n     .     .     .
           no    .     .     .g
              n     .     .t
                 .     .
                    n`;

/** A capital and the colonies A, B and C, which are all that a seat may have. A long pass makes a war slow. */
export const FULL_REALM = `
                    .
                 .     n
              no    .t    n
           .+    no    ^     n
        .+    no    .     ^     n
     .g    .+A   .     n     ^     n
  n     .+    .     .     .     ^     n
     n     .t    .     .     .     ^
  .     .     .     .     .     .     n
     .     .     .     n     .     ^
  .t    n+    n     .+    n     .t    n
     n+    .+    .+    .g    n     ^
  .     0     n     .+C   n     .     n
     ^+    .+    .+    .t    no    ^
  no    .+    n     .     .t    n     n
     .     .     .     .     .     ^
  .t    n     .     .     .     ^     n
     .g    no+   n     .     .     ^
  .t    .+    .     .     .     ^     1
     .     .+B   .g    .     .     ^
        n+    .     .     .     ^
           .     .g    .     n
              .     .     .
                 .     .
                    .`;

/** A realm of 93 tiles, where 96 win. Only claims can add to it: no site borders the free land, and the rival's is mountains. */
export const WIDE_REALM = `
                    .+
                 .+    n+
              no+   .+    n+
           .+    no+   ^-    n+
        .+    no+   .+    ^-    n+
     .g+   .+    .+    n+    ^-    n+
  n+    .+    .+    .+    ^-    ^-    n+
     n+    .+    .+    .+    ^-    ^-
  .+    .+    .+    .+    ^-    ^-    n+
     .+    .+    .+    n+    ^-    ^-
  .+    n+    n+    .+    ^-    ^-    n+
     n+    .+    .+    .g+   ^-    ^-
  .+    0     n+    .+    ^-    ^-    n+
     ^+    .+    .+    .+    ^-    ^-
  no+   .+    n+    .+    ^-    ^-    n
     .+    .+    .+    .+    ^-    ^
  .+    n+    .+    .+    .+    ^     n
     .g+   no+   n+    .+    ^-    ^
  .+    .+    .+    .+    .+    ^     1
     .+    .+    .g+   .+    ^-    ^
        n+    .+    .+    .+    ^
           .+    .g+   .+    ^-
              .+    .+    .+
                 .+    .+
                    .+`;

/** Two capitals, with the places A and B for the rival's army. */
export const FRONT = `
                    .
                 .g    n
              .     n     .
           .     .     .     n
        .     .t    .     .t    .
     .     n     .     n     .     .
  .     n     .     ^     .     .     .
     .     .     .     .     ^     .
  .     n+    .g    ^     .g    .-    .
     .+    no+   .t    .     .g-   .-
  .+    n+    .+    n     n-    .-    .g-
     no+   .+    .     .A    .-    .t-
  .+    0     .+    ^     n-    1     .-
     n+    .t+   n     .     no-   .-
  .+    n+    .+    .     n-    .-    .-
     ^+    .+    .g    no    n-    .-
  .t    n+    .     .B    .     .-    no
     .     n     n     n     .t    .g
  .     .     n     n     .     .     .
     .g    .     ^     .     n     .
        .     .     n     .     .
           n     n     n     .
              .     .t    .
                 no    .t
                    n`;
