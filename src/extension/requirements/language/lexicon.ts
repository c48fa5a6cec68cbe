/**
 * The English of protocol specs. Each line is a set of words that can stand in for one another,
 * named by its first. A word may be in several. Inflections come from the stemmer.
 */

export const ACTIONS = `
store save persist record keep kept retain remember write written commit hold held storage create
keep kept retain preserve maintain hold held remain stay leave left last persist
delete remove erase purge discard drop forget evict clear destroy strip expire wipe
ignore disregard skip discard drop tolerate overlook
reject refuse deny decline fail block forbid prohibit prevent disallow
accept allow permit admit tolerate grant let
honor honour respect obey follow observe comply conform adhere apply enforce satisfy meet match
overwrite overwritten replace clobber supersede override
change modify alter edit mutate update rewrite
send sent transmit emit issue deliver dispatch post push pass submit notify forward
call invoke send sent issue request execute
answer respond reply return acknowledge send sent report confirm response
give gave given provide offer supply serve present deliver expose return apply show fall fallback revert
include contain carry add put place attach specify supply provide set list hold pass send sent embed
name declare advertise announce list include mention identify state indicate specify signal report reference opt give
omit exclude leave left
check verify validate confirm ensure test determine establish inspect examine ascertain
ensure guarantee assure
read readable access view see retrieve fetch open load get obtain
write written modify edit update
create generate make made produce mint issue allocate assign construct build
publish release ship issue introduce distribute
treat regard consider interpret handle deem view assume
handle process serve deal execute run
support implement offer provide understand
know known aware recognize recognise understand understood familiar support expect
reveal disclose expose leak share report show tell
stop cease halt end terminate abort cancel close quit
start begin began begun initiate open launch
continue proceed resume keep carry
complete finish end conclude
wait delay pause defer
retry repeat resend reattempt
limit bound cap restrict constrain
count tally charge
take taken deduct subtract decrement consume
sort order rank arrange
choose chosen select pick
display show shown render present
sanitize sanitise escape clean
authorize authorise permit allow entitle permission right
receive get got obtain arrive
rely depend trust
enable activate
disable deactivate off
log audit record
owns possess
use employ utilize utilise adopt
require need demand ask expect
want wish intend desire
define describe specify document
negotiate agree
associate bind bound tie link attach
isolate separate
protect secure guard safeguard
detect notice discover find found learn
consent approve approval agree confirm permission opt
expire lapse elapse
convert translate transform map
normalize normalise canonicalize canonicalise
refresh renew
restore recover
refill replenish
compute calculate derive
buffer queue
refer point reference
encrypt
decrypt
sign
hash
compress
cache
authenticate
encode serialize
decode parse
truncate shorten trim
merge combine
copy duplicate echo mirror
reuse recycle carry
reset
revoke invalidate
redirect
poll
subscribe
hide hidden conceal redact mask
warn alert inform notify tell
ask prompt request query
increase raise grow increment
decrease lower reduce shrink decrement
`;

export const THINGS = `
request call invocation message
result response reply answer outcome
notification event message
error failure fault
setting option parameter field property member key attribute entry param argument
method operation procedure request call
header
change modification alteration revision update
stream channel
transport channel
budget quota allowance limit
size length
period interval duration window
timeout deadline
state status
reason cause
figure number count amount
type kind sort
form format shape structure
part portion piece
location place position
rule requirement constraint restriction
user person human
developer programmer
document specification spec
support feature functionality
body payload content
label name tag title
identifier id name key
caller requester user principal client
owner author creator
administrator admin operator
session connection
capability feature
version revision
token credential
resource
tool
prompt
behavior behaviour behave semantics functionality handling
core base standard plain baseline ordinary normal regular default basic
same identical equal matching duplicate existing share
different other another distinct new separate fresh
unique distinct
new fresh
old previous earlier prior existing former original legacy
current latest present newest
valid correct conforming legal wellformed
empty blank
whole entire full complete
several multiple many
additional extra more other
remaining left rest
next subsequent later
pending outstanding
safe secure
large big
small little
short brief
explicit express
immediately promptly instantly
correctly properly
silently quietly
permanently durably persistently
text string content input data
integer number
boolean
array list
object map
null
true
false
optional
mandatory required
public
private confidential secret
local
remote
synchronous
asynchronous
ascending
descending
uppercase
lowercase
sensitive
insensitive
absolute
relative
positive
negative
success succeed successful
first initial
last final
some
each every all any
`;

/** Units belong to the number before them. */
export const UNITS = `
millisecond ms
second sec
minute min
hour
day
week
month
year
bit
byte octet
kilobyte kb
megabyte mb
kibibyte kib
mebibyte mib
character char
percent
`;

/** Verbs that leave the action to the words after them, as in "make sure" and "give it a name". */
export const LIGHT_VERBS = `
use make perform ensure get take go try attempt give given provide treat handle behave act apply serve
`;

/** Words that narrow a rule when they are merely added to it. */
export const QUALIFIERS = `
optional mandatory required public private local remote first last initial final some empty
valid authenticated authorized anonymous trusted encrypted signed unique synchronously asynchronously
immediately eventually atomically durably permanently temporarily
`;

/** Who a requirement can bind. */
export const ROLES = `
client
server
host
view app iframe
sandbox
proxy gateway intermediary
receiver recipient
sender
peer implementation party endpoint side participant implementer implementor
`;

/** Words that carry no meaning of their own in a requirement. */
export const FILLERS = `
a an the be is are was were been being am do does did done has have had having will would can could
shall should must may might its their his her own itself themselves also always still already just
simply both either there here so too very actually really further additionally moreover furthermore
however therefore thus hence likewise instead again ever even yet rather well able mcp
compliant conformant following follows below above respectively accordingly backward backwards
`;

/** Words that stand for something named elsewhere, or that say too little to tell rules apart. */
export const VAGUE = `
it they them this these those such one ones thing item entry value data information way case time
extension protocol specification document method request message field setting parameter property
member key code result response notification error header object capability
use make made perform ensure sure need try attempt go get exist encounter see seen find found occur
happen come given particular specific relevant corresponding appropriate respective question
each every all any point refer belong accompany relate associate concern target underlying
`;

export const NUMBERS = `
zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen
`;

export const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";

export function linesOf(table: string): string[][] {
  return table.trim().split("\n").map(wordsOf);
}

export function wordsOf(list: string): string[] {
  return list.trim().split(/\s+/);
}
