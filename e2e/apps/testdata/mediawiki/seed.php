<?php
// Usage: php seed.php MEDIAWIKI
// Writes a walking club's pages.

require array_pop( $argv ) . '/maintenance/Maintenance.php';

class Seed extends Maintenance {
	public function execute() {
		$sam = User::newFromName( 'Sam' );
		foreach ( self::pages() as $name => $text ) {
			$title = Title::newFromText( $name );
			MediaWiki\MediaWikiServices::getInstance()->getWikiPageFactory()->newFromTitle( $title )
				->doUserEditContent( ContentHandler::makeContent( $text, $title ), $sam, 'First version' );
		}
	}

	private static function pages(): array {
		$pages = [
			'Club hut' => "The hut sleeps twelve.\n\n== Getting in ==\nThe door code is 6204.\n\n== Leaving ==\nSweep the floor.",
			'Rules' => "Walkers meet at the '''north gate''' on Sundays.\n\n* Bring a ''map''.\n* Leave the [[Club hut|hut]] clean.",
			'Notices' => 'There is no news.',
			'Routes' => self::routes(),
			'Walk log' => self::log(),
			'Repair log' => self::log(),
			'Old rota' => 'Out of date.',
			'Old prices' => 'Out of date.',
		];
		$links = array_map( static fn ( $name ) => "* [[$name]]", [ ...array_keys( $pages ), 'Kit list', 'Car shares' ] );
		return $pages + [ 'Main Page' => "All that the club knows:\n" . implode( "\n", $links ) ];
	}

	/** A sortable table of 40 rows. */
	private static function routes(): string {
		$rows = [];
		foreach ( [ 'Alder', 'Birch', 'Cedar', 'Elm', 'Fern', 'Gorse', 'Hazel', 'Larch' ] as $tree ) {
			foreach ( [ 'Ridge', 'Valley', 'Moor', 'Lake', 'Pass' ] as $place ) {
				$rows[] = sprintf( "|-\n| %s %s || %d || %d", $tree, $place, 5 + count( $rows ) * 7 % 40, 100 + count( $rows ) * 30 );
			}
		}
		return "{| class=\"wikitable sortable\"\n! Route !! Length !! Climb\n" . implode( "\n", $rows ) . "\n|}";
	}

	/** A list of 150 lines, of which only one, far below the first screen, says "foggy". */
	private static function log(): string {
		$line = static fn ( $day ) => "* Day $day was " . ( $day === 97 ? 'foggy' : [ 'dry', 'wet', 'windy' ][$day % 3] ) . '.';
		return implode( "\n", array_map( $line, range( 1, 150 ) ) );
	}
}

$maintClass = Seed::class;
require RUN_MAINTENANCE_IF_MAIN;
