// A game in Kotlin. KotlinTest runs each public function of this file as a test, on a new server.
package tavern

import io.sgs.app.AppContext
import io.sgs.app.ManagedObject
import io.sgs.records.Api
import io.sgs.records.MapKind
import io.sgs.records.RecordGame
import io.sgs.records.Request
import io.sgs.testkit.TestServer
import java.io.Serializable
import java.util.Locale
import org.assertj.core.api.Assertions.assertThat
import org.assertj.core.api.Assertions.assertThatThrownBy

sealed interface Drink

@JvmRecord data class Ale(val pints: Int) : Drink

@JvmRecord data class Names(val count: Int) : Request<List<String>>

@JvmRecord data class Menu(val page: Int) : Request<Map<String, List<Drink?>>>

@JvmRecord data class Echo(val text: String?) : Serializable, Request<String?>

@JvmRecord data class Tags(val page: Int) : Request<Set<String>>

@JvmRecord
data class Guest(
    val name: String,
    val title: String?,
    val age: Int?,
    val notes: List<String?>,
    val drinks: List<Drink>?,
    val tip: Int = 0,
) : Serializable {
  constructor(title: String?) : this("nobody", title, null, listOf(null), null)
}

private val GUESTS = MapKind.of("guests", Guest::class.java)

class Tavern : RecordGame() {
  override fun declare(api: Api) {
    api.answer(Names::class.java) { _, names -> List(names.count) { "n$it" } }
    api.answer(Menu::class.java) { _, _ -> mapOf("today" to listOf(Ale(1), null)) }
    api.answer(Echo::class.java) { _, echo -> echo.text }
    api.mirror(GUESTS)
  }
}

class BadTavern : RecordGame() {
  override fun declare(api: Api) = api.answer(Tags::class.java) { _, _ -> setOf() }
}

fun answersMayBeCollections(server: TestServer) {
  val ann = server.login("ann")
  assertThat(ann.request(Names(2))).containsExactly("n0", "n1")
  assertThat(ann.request(Menu(1))).isEqualTo(mapOf("today" to listOf(Ale(1), null)))
}

fun aRejectedAnswerNamesItsRequest(server: TestServer) {
  assertThatThrownBy { BadTavern().typeScript() }.hasMessageContainingAll("Tags", "java.util.Set")
}

fun aQuestionMarkMakesAValueOptional(server: TestServer) {
  val ann = server.login("ann")
  ann.send("""{"id":9,"request":"Echo","body":{}}""")
  assertThat(ann.takeTexts()).containsExactly("""{"id":9,"body":null}""")

  server.run { GUESTS.map("bar").put("ann", Guest(null)) }
  assertThat(server.call { GUESTS.map("bar").get("ann") }).isEqualTo(Guest(null))
  assertThat(Tavern().typeScript())
      .contains(
          "  name: string;",
          "  title?: string | null;",
          "  age?: number | null;",
          "  notes: (string | null)[];",
          "  drinks?: Drink[] | null;",
          "Names: { body: Names; answer: string[] }",
      )
}

sealed class Mood(val label: String) : Serializable

object Merry : Mood("merry")

data object Closed : Serializable

private object Hidden : Serializable

class Keg {
  companion object Empty : Serializable
}

interface Tap {
  companion object : Serializable
}

open class Counter(var count: Int = 0) : Serializable

object Till : Counter()

class Coin(val value: Int) : Serializable {
  companion object {
    @JvmField val INSTANCE = Coin(1)
  }
}

class Shelf(val things: List<Any>) : ManagedObject, Serializable

private fun TestServer.storeAndLoad(things: List<Any>): List<Any> {
  run { AppContext.getDataManager().setBinding("shelf", Shelf(ArrayList(things))) }
  restart()
  return binding("shelf", Shelf::class.java).things
}

fun aStoredObjectIsTheSameInstanceInBothForms(server: TestServer) {
  val objects = listOf(Merry, Closed, Hidden, Keg.Empty, Tap.Companion, Merry)
  // A Locale puts the shelf in the java.io form.
  for (things in listOf(objects, objects + Locale.ROOT)) {
    val loaded = server.storeAndLoad(things)
    objects.forEachIndexed { at, each -> assertThat(loaded[at]).isSameAs(each) }
  }
}

fun whatHasStateOfItsOwnKeepsIt(server: TestServer) {
  Till.count = 5
  val (till, coin) = server.storeAndLoad(listOf(Till, Coin(2)))
  Till.count = 6
  assertThat((till as Counter).count).isEqualTo(5)
  assertThat((coin as Coin).value).isEqualTo(2)
}
