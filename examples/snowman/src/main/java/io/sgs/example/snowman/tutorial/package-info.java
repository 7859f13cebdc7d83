/** The first four steps of docs/reference/tutorial.md. Each is a small game that the page can log in to. */
@NullMarked
package io.sgs.example.snowman.tutorial;

import org.jspecify.annotations.NullMarked;
