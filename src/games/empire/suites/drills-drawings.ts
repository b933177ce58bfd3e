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

/** A capital and the colonies A, B and C, which are as many as a seat may have. */
export const FULL_REALM = `
                    .
                 .     .
              no    .t    n
           .+    no    n     .t
        .+    no    .     .t    .
     .g    .+A   .     n     ^     .
  n     .+    .     ^     .     n     n
     n     .t    .     .     .     n
  .     .     .     .     .     .     .
     .     .     .     n     .     .
  .t    n+    n     .+    n     .t    n
     n+    .+    .+    .g    n     n
  .     0     n     .+C   n     1     .t
     ^+    .+    .+    .t    no    .
  no    .+    n     .     .t    n     no
     .     .     .     .     .     n
  .t    n     .     .     .     .     no
     .g    no+   n     ^     .     .
  .t    .+    .     .     .     .     .
     .     .+B   .g    .     .     no
        n+    .     ^     .     no
           .     .g    .     n
              .     .     .
                 .     .
                    .`;

/** A realm of 93 tiles, where 96 win. */
export const WIDE_REALM = `
                    .+
                 .+    .+
              no+   .+    n+
           .+    no+   n+    .+
        .+    no+   .+    .+    .+
     .g+   .+    .+    n+    ^+    .+
  n+    .+    .+    ^+    .+    n     n+
     n+    .+    .+    .+    .     n
  .+    .+    .+    .+    .     .     .
     .+    .+    .+    n     .     .
  .+    n+    n+    .+    n     .t-   n
     n+    .+    .+    .g    n-    n-
  .+    0     n+    .+    n     1     .t
     ^+    .+    .+    .t    no-   .-
  no+   .+    n+    .+    .t    n-    no
     .+    .+    .+    .     .     n
  .+    n+    .+    .+    .     .     no
     .g+   no+   n+    ^+    .     .
  .+    .+    .+    .+    .+    .     .
     .+    .+    .g+   .+    .+    no+
        n+    .+    ^+    .+    no+
           .+    .g+   .+    n+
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
