/**
 * The matches of the scenario {@code failover}: a game with a queue, rooms and loot, and players
 * who use the real Java client. Read {@link io.sgs.perf.loot.LootGame} for the rules, and {@link
 * io.sgs.perf.loot.Looters} for what is checked.
 *
 * <pre>
 * Enter -&gt; queue -&gt; Vault (a room) -[commit]-&gt; Scorecard -&gt; Bag -[event]-&gt; Looter
 *                     ^-------------------[Drop]-----------'
 * </pre>
 */
@NullMarked
package io.sgs.perf.loot;

import org.jspecify.annotations.NullMarked;
